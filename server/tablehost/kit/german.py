"""What the shared layers say, in German: pass `translate` as a game's own.

`{}` stands for a value that is kept as it is, and `{t}` for one that is translated in turn. Text that
matches nothing passes through, so a game writes its own refusals in German.
"""

# One phrase a line reads better than wrapped pairs.
# ruff: noqa: E501
import re

from tablehost_protocol import Rejected

REFUSALS = {
    "The name is empty. Type at least one character.": "Der Name ist leer. Gib mindestens ein Zeichen ein.",
    "Start a whisper with a name: /w Name text. At the table: {}.": "Flüstere mit /w Name Text. Am Tisch: {}.",
    "Spectators cannot chat at this table. The GM can allow it.": "Zuschauer dürfen hier nicht schreiben. Die Spielleitung kann es erlauben.",
    "Spectators can talk, but not roll or whisper.": "Zuschauer dürfen mitreden, aber nicht würfeln oder flüstern.",
    "Spectators can only watch. Ask the GM for a player's invite.": "Zuschauer sehen nur zu. Bitte die Spielleitung um eine Einladung als Spieler.",
    "Spectators cannot upload files.": "Zuschauer können keine Dateien hochladen.",
    "The message is empty.": "Die Nachricht ist leer.",
    "There is no /{}. Use /r 2d6, /gr 2d6 or /w Name text.": "/{} gibt es nicht. Verwende /r 2d6, /gr 2d6 oder /w Name Text.",
    "Several people are called {}. Pick one from the list.": "Mehrere Personen heißen {}. Wähle eine aus der Liste.",
    "That already happened: someone was quicker, or it was sent twice.": "Das ist schon geschehen: Jemand war schneller, oder es wurde doppelt gesendet.",
    "Bad {t}: {t}.": "Ungültige {}: {}.",
    "A d{} cannot show {}. Type a number from 1 to {}.": "Ein W{} kann keine {} zeigen. Gib eine Zahl von 1 bis {} ein.",
    "Cannot use “{}”: {t}.": "„{}“ geht nicht: {}.",
    "{} has no command called {}.": "{} kennt keinen Befehl {}.",
    "{} has no query called {}.": "{} kennt keine Abfrage {}.",
    "A newer Tablehost wrote {t}. Upgrade this one to open it.": "Ein neueres Tablehost hat {} geschrieben. Aktualisiere zuerst dieses hier.",
    "Only a GM can import into the library. You can import your own hero.": "Nur die Spielleitung darf in die Bibliothek importieren. Deinen eigenen Helden darfst du importieren.",
    "Too many {t}: the limit is {t} (TABLEHOST_{}).": "Zu viele {}: Die Grenze liegt bei {} (TABLEHOST_{}).",
    "Too fast: the limit is {} {t} (TABLEHOST_{}). Wait a moment.": "Zu schnell: Erlaubt sind {} {} (TABLEHOST_{}). Warte einen Moment.",
    "Only a GM can change a handout.": "Nur die Spielleitung darf ein Handout ändern.",
    "A player's note is shared with the party.": "Die Notiz eines Spielers liest immer die ganze Gruppe.",
    "Only its author or a GM can delete a note.": "Eine Notiz löscht nur, wer sie geschrieben hat, oder die Spielleitung.",
    "The log ends at {}; choose an earlier moment.": "Der Verlauf endet bei {}; wähle einen früheren Moment.",
    "The log runs from 1 to {}; {} is outside it.": "Der Verlauf reicht von 1 bis {}; {} liegt außerhalb.",
    "This link is not valid, or not any more. Ask the GM for a new one.": "Dieser Link gilt nicht oder nicht mehr. Bitte die Spielleitung um einen neuen.",
    "There is no template {}. Choose from: {}.": "Die Vorlage {} gibt es nicht. Zur Wahl stehen: {}.",
    "There is no game {} here. Choose from: {}.": "Das Spiel {} gibt es hier nicht. Zur Wahl stehen: {}.",
    "Only a GM can do that for another member.": "Für andere darf das nur die Spielleitung.",
    "The table needs a GM. Make someone else a GM first.": "Der Tisch braucht eine Spielleitung. Ernenne zuerst jemand anderen.",
    "This table does not take typed-in dice from you. Let the server roll.": "An diesem Tisch darfst du keine Würfel eintippen. Lass den Server würfeln.",
    "That {t} is not at this table. It may have been removed.": "{}: an diesem Tisch nicht gefunden, vielleicht inzwischen entfernt.",
    "Only a GM can do that.": "Das darf nur die Spielleitung.",
    "Only the server's own clock does that.": "Das tut nur die Uhr des Servers.",
    "This is not a whole Tablehost archive: {t}.": "Das ist kein vollständiges Tablehost-Archiv: {}.",
    "This is not a Tablehost backup, or it was cut off.": "Das ist keine Tablehost-Sicherung, oder sie ist abgeschnitten.",
    "It is damaged inside the backup.": "Der Tisch ist in der Sicherung beschädigt.",
    "It is here already, and was left as it is.": "Der Tisch ist schon da und bleibt, wie er ist.",
    "That is not a whole PNG, JPEG, WebP or GIF picture.": "Das ist kein vollständiges PNG-, JPEG-, WebP- oder GIF-Bild.",
    "There is no such table. It may have been deleted.": "Diesen Tisch gibt es nicht. Vielleicht wurde er gelöscht.",
    "You are not signed in to this table. Ask the GM for a link.": "Du bist an diesem Tisch nicht angemeldet. Bitte die Spielleitung um einen Link.",
    "The table is too busy. Try again.": "Am Tisch ist zu viel los. Versuche es noch einmal.",
    "That library entry's data is missing. Import it again.": "Die Daten dieses Eintrags fehlen. Importiere ihn noch einmal.",
    "`{}` must be a whole number, 0 or more.": "`{}` muss eine ganze Zahl ab 0 sein.",
    "The message is not valid JSON: {}.": "Die Nachricht ist kein gültiges JSON.",
    "The server hit a bug and changed nothing. Its log has the details.": "Im Server trat ein Fehler auf; nichts wurde verändert. Näheres steht in seinem Protokoll.",
    "There is nothing at this address.": "Unter dieser Adresse gibt es nichts.",
    "The upload broke off.": "Das Hochladen ist abgebrochen.",
    "This address does not take that method.": "Diese Adresse nimmt diese Methode nicht an.",
    "{} has no files to import.": "{} hat keine Dateien zum Importieren.",
    "There is no such picture.": "Dieses Bild gibt es nicht.",
    "{} exports only whole tables.": "{} exportiert nur ganze Tische.",
    "A QR code takes 1 to {} characters.": "Ein QR-Code fasst 1 bis {} Zeichen.",
    "This needs the host key. `tablehost host-key` prints it.": "Dafür braucht es den Host-Schlüssel. `tablehost host-key` zeigt ihn an.",
    "Start with {}.": "Beginne mit {}.",
    "This server speaks protocol {}, not {}.": "Dieser Server spricht Protokoll {}, nicht {}.",
    "No hello came within {} seconds.": "Innerhalb von {} Sekunden kam kein hello.",
    "Say hello only once.": "Sende hello nur einmal.",
    "The server cannot reach its storage right now ({t}). Try again.": "Der Server erreicht seinen Speicher gerade nicht ({}). Versuche es noch einmal.",
    "At {t}: expected {t}, found {t}.": "Bei {}: Erwartet war {}, gefunden wurde {}.",
    "The JSON nests more than {} deep.": "Das JSON ist tiefer als {} Ebenen verschachtelt.",
    "This is not a text file.": "Das ist keine Textdatei.",
    "The file is empty.": "Die Datei ist leer.",
    "Not valid JSON at line {}, column {}: the file ends too early; it may have been cut off.": "Kein gültiges JSON in Zeile {}, Spalte {}: Die Datei endet zu früh; vielleicht ist sie abgeschnitten.",
    "Not valid JSON at line {}, column {}: {}.": "Kein gültiges JSON in Zeile {}, Spalte {}: Dort fehlt ein Zeichen, oder es steht ein falsches.",
    "{}: the zip is damaged or was cut off.": "{}: Das ZIP ist beschädigt oder abgeschnitten.",
    "It is damaged, encrypted or unusually compressed inside the zip.": "Die Datei ist im ZIP beschädigt, verschlüsselt oder ungewöhnlich gepackt.",
    "{} holds nothing to import.": "{} enthält nichts zum Importieren.",
}  # fmt: skip

PARTS = {
    "characters": "Zeichen",
    "characters in the name": "Zeichen im Namen",
    "characters in the message": "Zeichen in der Nachricht",
    "sides on a die": "Seiten an einem Würfel",
    "dice in one roll": "Würfel in einem Wurf",
    "files in the zip": "Dateien im ZIP",
    "bytes once unpacked": "Bytes nach dem Entpacken",
    "bytes in one file": "Bytes in einer Datei",
    "bytes in one message": "Bytes in einer Nachricht",
    "bytes in the archive": "Bytes im Archiv",
    "bytes at this table": "Bytes an diesem Tisch",
    "pixels in the picture": "Pixel im Bild",
    "levels of nesting": "Ebenen der Verschachtelung",
    "members": "Personen",
    "notes": "Notizen",
    "tables on this server": "Tische auf diesem Server",
    "commands a second": "Befehle pro Sekunde",
    "joins a minute from one address": "Beitritte pro Minute von einer Adresse",
    "new tables an hour from one address": "neue Tische pro Stunde von einer Adresse",
    "card": "Eintrag",
    "member": "Person",
    "note": "Notiz",
    "picture": "Bild",
    "GM or player": "Spielleitung oder Spieler",
    "library entry": "Bibliothekseintrag",
    "this table": "diesen Tisch",
    "this archive": "dieses Archiv",
    "arguments for {}": "Angaben für {}",
    "faces": "Augenzahlen",
    "setting": "Einstellung",
    "frame": "Nachricht",
    "bytes": "Bytes",
    "request": "Anfrage",
    "Object missing required field {}": "Das Feld {} fehlt",
    "Object contains unknown field {}": "Das Feld {} ist unbekannt",
    "Invalid enum value {} - at {}": "{} steht bei {} nicht zur Wahl",
    "Expected {} of length >= 1 - at {}": "{1} darf nicht leer sein",
    "Expected {} of length <= {} - at {}": "{2} ist länger als {1}",
    "Expected {} >= {} - at {}": "{2} muss mindestens {1} sein",
    "Expected {} <= {} - at {}": "{2} darf höchstens {1} sein",
    "Expected {}, got {} - at {}": "{2} verlangt {0} statt {1}",
    "Expected {}, got {}": "Verlangt ist {} statt {}",
    "{} - at {}": "Der Wert bei {1} passt nicht",
    "it is empty. Try 2d6+3": "Die Formel ist leer. Versuche 2d6+3",
    "a die needs at least one side": "Ein Würfel braucht mindestens eine Seite",
    "a one-sided die would explode forever": "Ein einseitiger Würfel würde endlos explodieren",
    "a formula has at most {} characters": "Eine Formel hat höchstens {} Zeichen",
    "expected {t}, but {t}": "Erwartet war {}, aber {}",
    "found “{}”": "dort steht „{}“",
    "it ends": "die Formel endet",
    "it divides by zero": "Die Formel teilt durch null",
    "the result is too large": "Das Ergebnis ist zu groß",
    "an operator such as +": "ein Rechenzeichen wie +",
    "a number, or dice such as 2d6": "eine Zahl oder ein Wurf wie 2d6",
    "a closing bracket": "eine schließende Klammer",
    "it nests more than {} deep": "Die Formel ist tiefer als {} Ebenen verschachtelt",
    "@{} is not a known value here": "@{} ist hier kein bekannter Wert",
    "text": "Text",
    "a number": "eine Zahl",
    "a whole number": "eine ganze Zahl",
    "true or false": "true oder false",
    "an object": "ein Objekt",
    "nothing": "nichts",
    "the top": "der obersten Ebene",
    "it has no {}": "{} fehlt",
    "its log is empty": "Sein Verlauf ist leer",
    "{} is damaged": "{} ist beschädigt",
    "event {} is missing": "Ereignis {} fehlt",
    "Redis is full": "Redis ist voll",
    "Redis does not answer": "Redis antwortet nicht",
}

LINES = {
    "The table was set up": "Der Tisch wurde gedeckt",
    "The table was rewound": "Der Tisch wurde zurückgespult",
    "The GM rewound the table to an earlier moment.": "Die Spielleitung hat den Tisch zurückgespult.",
    "Settings changed": "Einstellungen geändert",
    "{} joined": "{} ist beigetreten",
    "{} was removed": "{} wurde entfernt",
    "{} rolled {}: {}": "{} würfelt {}: {}",
    "Imported {} and {} more": "{} und {} weitere importiert",
    "Imported {}": "{} importiert",
    "Text alone, to apply by hand: {}.": "Nur Text, von Hand anzuwenden: {}.",
    "{} was edited at this table, so the file's version was not taken.": "{} wurde an diesem Tisch bearbeitet; die Fassung der Datei wurde nicht übernommen.",
    "This covers the newest {t} cards.": "Berücksichtigt sind die neuesten {} Einträge.",
    "No dice were rolled.": "Es wurde nicht gewürfelt.",
    "The table": "Der Tisch",
    "Dice": "Würfel",
    "Who": "Wer",
    "Die": "Würfel",
    "Rolled": "Würfe",
    "Average": "Schnitt",
    "Expected": "Erwartet",
    "Luck": "Glück",
    "hot": "heiß",
    "cold": "kalt",
    "as expected": "wie erwartet",
}  # fmt: skip

_Patterns = list[tuple[re.Pattern[str], list[str], str]]
_GAP = re.compile(r"\{t?\}")


def _compiled(phrases: dict[str, str]) -> _Patterns:
    return [
        (
            re.compile("(.*?)".join(map(re.escape, _GAP.split(english))), re.DOTALL),
            _GAP.findall(english),
            ours,
        )
        for english, ours in phrases.items()
    ]


_REFUSALS, _PARTS, _LINES = map(_compiled, (REFUSALS, PARTS, LINES))


def _german(text: str, patterns: _Patterns) -> str:
    if re.fullmatch(r"\d+(,\d{3})+", text):
        return text.replace(",", ".")
    for pattern, gaps, ours in patterns:
        if found := pattern.fullmatch(text):
            values = zip(gaps, found.groups(), strict=True)
            return ours.format(*(_german(value, _PARTS) if gap == "{t}" else value for gap, value in values))
    return text


def translate(refusal: Rejected) -> str:
    if refusal.values.get("skipped"):  # An import's summary, made of reasons that are German already.
        return refusal.message
    return _german(refusal.message, _LINES if refusal.code == "line" else _REFUSALS)
