"""The bundled games. Each is found through the `tablehost.games` entry point."""
