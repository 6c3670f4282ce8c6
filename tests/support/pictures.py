"""Pictures for tests."""

import io

from PIL import Image


def picture(size=(8, 8), format="PNG", mode="RGB", colour="red", **options):
    out = io.BytesIO()
    Image.new(mode, size, colour).save(out, format, **options)
    return out.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))
