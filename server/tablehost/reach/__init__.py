"""Who can reach the server: this computer, the home network, or anyone through a tunnel."""
