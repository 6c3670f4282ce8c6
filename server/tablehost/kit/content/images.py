"""Re-encoding uploads, which drops their metadata and anything hidden in them."""

import io
import struct
import warnings
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps

from tablehost.kit.content.loose import bad_file
from tablehost.kit.engine.limits import Limits

LONGEST_SIDE = 8192
LOSSLESS_PIXELS = 1024 * 1024
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF")
_DAMAGED = (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError, struct.error)
_JPEG_END = b"\xff\xd9"

# A decoded picture can take 500 MB, so they are worked on one at a time.
WORKER = ThreadPoolExecutor(1, thread_name_prefix="images")
Image.MAX_IMAGE_PIXELS = None  # The limit is a setting, checked before anything is decoded.
warnings.filterwarnings("ignore", module="PIL")


class Encoded(NamedTuple):
    data: bytes
    width: int
    height: int
    scale: float
    """Its size, as a share of the size that it came in."""


def encoding(data: bytes, limits: Limits) -> Future[Encoded]:
    """The picture as WebP, upright, in sRGB and no larger than a browser can take."""
    return WORKER.submit(encoded, data, limits)


def reencoding(data: bytes, limits: Limits) -> Future[tuple[bytes, int, int]]:
    """The same without the scale."""
    return WORKER.submit(lambda: encoded(data, limits)[:3])


def encoded(data: bytes, limits: Limits) -> Encoded:
    try:
        image = _decoded(data, limits)
        drawn, clear = image.format in ("PNG", "GIF"), image.has_transparency_data
        with suppress(*_DAMAGED):  # Damaged EXIF says nothing about which way is up.
            ImageOps.exif_transpose(image, in_place=True)
        side, profile = max(image.size), image.info.get("icc_profile")
        if image.mode == "I;16":  # Converting would clip 16-bit grey to white.
            image = image.point(lambda value: value / 256).convert("L")
        mode = "RGBA" if clear else "RGB"
        if image.mode != mode and (clear or image.mode not in ("L", "CMYK")):
            image = image.convert(mode)
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        image = _in_srgb(image, profile, mode)
    except _DAMAGED:
        raise bad_file(
            "That is not a whole AVIF, PNG, JPEG, WebP or GIF picture.", reason="picture"
        ) from None
    # A ready-made token keeps every pixel.
    data = as_webp(image, lossless=(drawn or clear) and image.width * image.height <= LOSSLESS_PIXELS)
    return Encoded(data, *image.size, max(image.size) / side)


def _decoded(data: bytes, limits: Limits) -> Image.Image:
    def load(ending: bytes = b"") -> Image.Image:
        image = Image.open(io.BytesIO(data + ending), formats=FORMATS)
        limits.enforce("max_image_pixels", image.width * image.height, "pixels in the picture")
        image.load()
        return image

    try:
        return load()
    except OSError:
        if not data.startswith(b"\xff\xd8"):
            raise
        # Some cameras leave out the end marker. If more is missing, filler bytes end up in the picture.
        filled = hash(load(b"\x55\xaa" * 64 + _JPEG_END).tobytes())
        if hash((image := load(_JPEG_END)).tobytes()) != filled:
            raise
        return image


def _in_srgb(image: Image.Image, profile: bytes | None, mode: str) -> Image.Image:
    """A profile that is damaged, or made for another kind of colours, is passed over, as browsers do."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    return image if image.mode == mode else image.convert(mode)


def as_webp(image: Image.Image, *, lossless: bool = False) -> bytes:
    out = io.BytesIO()
    image.info = {}
    image.save(out, "WEBP", lossless=lossless, exact=lossless, quality=50 if lossless else 85, method=1)
    return out.getvalue()
