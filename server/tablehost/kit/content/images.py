"""Re-encoding uploads, which drops their metadata and anything hidden in them."""

import io
import struct
import warnings
from concurrent.futures import Future, ThreadPoolExecutor

from PIL import Image, ImageOps

from tablehost.kit.content.loose import bad_file
from tablehost.kit.engine.limits import Limits

LONGEST_SIDE = 8192
LOSSLESS_PIXELS = 1024 * 1024

# A decoded picture can take 256 MB, so they are worked on one at a time.
WORKER = ThreadPoolExecutor(1, thread_name_prefix="images")
Image.MAX_IMAGE_PIXELS = None  # The limit is a setting, checked before anything is decoded.
warnings.filterwarnings("ignore", module="PIL")


def reencoding(data: bytes, limits: Limits) -> Future[tuple[bytes, int, int]]:
    """The picture as WebP, turned upright, with its width and height."""
    return WORKER.submit(_reencode, data, limits)


def _reencode(data: bytes, limits: Limits) -> tuple[bytes, int, int]:
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF")) as source:
            limits.enforce("max_image_pixels", source.width * source.height, "pixels in the picture")
            drawn = source.format in ("PNG", "GIF") or source.has_transparency_data
            image = ImageOps.exif_transpose(source)
            if image.mode == "I;16":  # Converting would clip 16-bit grey to white.
                image = image.point(lambda value: value / 256)
            image = image.convert("RGBA" if source.has_transparency_data else "RGB")
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error):
        raise bad_file("That is not a whole PNG, JPEG, WebP or GIF picture.", reason="picture") from None
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    # A ready-made token keeps every pixel.
    return as_webp(image, lossless=drawn and image.width * image.height <= LOSSLESS_PIXELS), *image.size


def as_webp(image: Image.Image, *, lossless: bool = False) -> bytes:
    out = io.BytesIO()
    image.info = {}
    image.save(out, "WEBP", lossless=lossless, exact=lossless, quality=50 if lossless else 85, method=1)
    return out.getvalue()
