"""Importing Markdown files as pages, such as an Obsidian vault with its pictures."""

import posixpath
import re
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import unquote

from tablehost.kit.campaign.notes import MAX_DEPTH, MAX_TEXT, NOTES, Note, add_page
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import (
    Imported,
    Reading,
    Upload,
    ask_about_namesakes,
    for_gms_only,
    name_apart,
)
from tablehost.kit.content.loose import bad_file
from tablehost.kit.content.pictures import picture_from, picture_url
from tablehost.kit.engine.act import Act, one_line
from tablehost.kit.engine.module import Module
from tablehost_protocol import Rejected, msg

_PAGES = (".md", ".markdown")
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "changelog", "contributing")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w -]+:.*\n)(?:.*\n)*?---(?:\n|\Z)")
_EMBED = re.compile(r"!\[\[([^\[\]|\n]{1,300})(?:\\?\|[^\[\]\n]{0,200})?\]\]")
_LINK = re.compile(r"(!?)\[([^\[\]\n]{0,300})\]\(<?([^()<>\n\"]{1,300}?)>?(?: \"[^\"\n]{0,200}\")?\)")


def _path(file: File) -> PurePosixPath:
    return PurePosixPath(file.name.replace("\\", "/"))


def read_pages(upload: Upload) -> Reading:
    """Markdown that the game could all read, such as stat blocks, is no notebook. Nor is a pack's README."""
    pages = [file for file in upload.files if _path(file).suffix.lower() in _PAGES]
    if len(upload.unread) < len(upload.files):
        pages = [file for file in pages if _path(file).stem.lower() not in _ABOUT_THE_FOLDER]
    reading = Reading()
    if not any(file in upload.unread for file in pages):
        return reading
    for_gms_only(upload.options)
    vault, texts = _Vault(upload, reading), {}
    for file in pages:
        try:
            texts[_path(file)] = vault.text_of(file)
            upload.unread.pop(file, None)
        except Rejected as refusal:
            upload.unread[file] = refusal
    if texts:
        reading.things.append(partial(_add, texts, upload.options.get("namesake")))
    return reading


class _Vault:
    def __init__(self, upload: Upload, reading: Reading) -> None:
        self._upload, self._reading = upload, reading
        self._by_path = {str(_path(file)).casefold(): file for file in upload.files}
        self._by_name = {_path(file).name.casefold(): file for file in upload.files}
        self._addresses: dict[File, str | None] = {}

    def text_of(self, file: File) -> str:
        """With links to other files as `[[links]]`, and pictures at their new addresses."""
        text = _FRONT_MATTER.sub("", file.text) if file.data.strip() else ""
        if len(text) <= MAX_TEXT:
            text = _LINK.sub(partial(self._link, file), text)
            text = _EMBED.sub(lambda embed: self._embed(file, embed[1].rstrip("\\")), text)
        if len(text) > MAX_TEXT:
            raise bad_file(msg("A page holds at most {limit:,} characters. Split this one.", limit=MAX_TEXT))
        return text.strip()

    def _link(self, page: File, link: re.Match[str]) -> str:
        is_picture, label, address = link[1], link[2], unquote(link[3]).partition("#")[0]
        if "://" in address:
            return link[0].removeprefix("!")
        if is_picture:
            return self._picture(page, address, label)
        target = PurePosixPath(address)
        return f"[[{target.stem}|{label or target.stem}]]" if target.suffix.lower() in _PAGES else link[0]

    def _embed(self, page: File, name: str) -> str:
        is_file = re.search(r"\.[a-z]\w{1,3}$", name, re.IGNORECASE) and not name.lower().endswith(_PAGES)
        return self._picture(page, name, "") if is_file else f"[[{name.removesuffix('.md')}]]"

    def _picture(self, page: File, address: str, label: str) -> str:
        beside = posixpath.normpath(_path(page).parent / address).casefold()
        file = self._by_path.get(beside) or self._by_name.get(posixpath.basename(beside))
        if file and file not in self._addresses:
            try:
                self._reading.pictures.append(added := picture_from(file.data, self._upload.limits))
                self._addresses[file] = picture_url(added.picture.id)
                self._upload.unread.pop(file, None)
            except Rejected as refusal:
                self._addresses[file], self._upload.unread[file] = None, refusal
        if file is None:
            words = msg("{file}: the picture {name} was not among the files.", file=page.name, name=address)
            self._reading.warnings.append(words)
        return f"![{label}]({url})" if (url := file and self._addresses[file]) else label or address


def _add(pages: dict[PurePosixPath, str], namesake: str | None, act: Act) -> list[Imported]:
    act.who.require_gm()
    folders: dict[str, dict[str, Note]] = {}
    for note in act.all(NOTES):
        folders.setdefault(note.folder, {})[note.title] = note
    imported, clashes = [], []
    for path, text in pages.items():
        title, *parts = (
            one_line(part)[: act.limits.max_name_chars].strip() for part in (path.stem, *path.parent.parts)
        )
        folder = "/".join([part for part in parts if part not in ("", "/", "..")][:MAX_DEPTH])
        there = folders.setdefault(folder, {})
        old = there.get(title)
        if old and old.text != text:
            clashes.append(title)
            old = act.edit(NOTES, old.id, text=text, seq=act.seq) if namesake == "replace" else None
            title = title if old else name_apart(act, title, there)
        note = there[title] = old or add_page(act, title or "—", text, folder)
        imported.append(Imported(note.id, "note", note.title))
    ask_about_namesakes(namesake, clashes)
    act.limits.enforce("max_notes", act.count(NOTES), "pages in the notebook")
    return imported


MODULE = Module("vault", gatherers=(read_pages,))
