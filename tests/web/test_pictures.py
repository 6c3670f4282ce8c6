import io
import json
import zipfile

import pytest
from PIL import ExifTags, Image, ImageCms

from tests.support.checks import refusal
from tests.support.pictures import opened, picture


async def served(party, data):
    response = await party.player.request("GET", (await party.player.upload_picture(data))["url"])
    assert response.headers["content-type"] == "image/webp"
    return response.content


async def test_a_phone_photo_keeps_its_rotation_and_loses_its_location(party):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "my-home"}
    photo = picture((40, 20), "JPEG", exif=exif, xmp=b"<place>my-home</place>")
    assert photo.count(b"my-home") == 2
    data = await served(party, photo)
    assert (opened(data).size, dict(opened(data).getexif())) == ((20, 40), {})
    assert b"my-home" not in data


@pytest.mark.parametrize(
    ("format", "mode", "colour", "pixel"),
    [
        ("PNG", "RGBA", (10, 20, 30, 40), (10, 20, 30, 40)),
        ("PNG", "I;16", 0x8000, (128, 128, 128, 255)),
        ("GIF", "RGB", "blue", (0, 0, 255, 255)),
        ("WEBP", "RGB", "blue", (0, 0, 255, 255)),
        ("AVIF", "RGB", "blue", (0, 0, 255, 255)),
        ("JPEG", "CMYK", (255, 255, 0, 0), (0, 0, 255, 255)),
    ],
)
async def test_colours_and_transparency_survive(party, format, mode, colour, pixel):
    image = opened(await served(party, picture(format=format, mode=mode, colour=colour)))
    assert image.convert("RGBA").getpixel((4, 4)) == pytest.approx(pixel, abs=4)


@pytest.mark.parametrize(
    "data", [b"", b"<svg onload='x()'/>", picture(format="BMP"), picture((500, 500))[:200]], ids=range(4)
)
async def test_anything_else_is_refused(party, data):
    with refusal("bad_file", "PNG, JPEG, WebP or GIF"):
        await party.gm.upload_picture(data)


async def exported_hero(party):
    portrait = (await party.gm.upload_picture(picture(colour="blue")))["picture"]
    hero = (await party.gm.do("hero.create", name="Jörg", portrait=portrait))["creature"]
    return portrait, json.loads(await party.gm.export(entity=hero))


async def imported_portrait(party, data):
    report = await party.gm.import_file("hero.json", data)
    return (await party.gm.view())["creatures"][report["imported"][0]["id"]].get("portrait"), report


async def test_an_exported_file_takes_its_art_to_another_table_however_it_is_saved(server, new_party):
    home, away = await new_party(server, "nimble"), await new_party(server, "nimble")
    original, saved = await exported_hero(home)
    text, zipped = json.dumps(saved), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("heroes/hero.json", text)

    files = (text.encode(), text.encode("utf-16"), zipped.getvalue())
    (url,) = {(await imported_portrait(away, data))[0] for data in files}

    assert original not in url
    assert opened((await away.gm.request("GET", url)).content).convert("RGB").getpixel((4, 4)) == (0, 0, 255)
    assert (await imported_portrait(home, text.encode()))[0] == f"/pictures/{original}"


@pytest.mark.parametrize("art", ["data:image/webp;base64,AAAA", "data:,é", None])
async def test_damaged_art_is_reported_and_the_rest_imports(server, new_party, art):
    original, saved = await exported_hero(await new_party(server, "nimble"))
    saved["pictures"][original] = art

    url, report = await imported_portrait(await new_party(server, "nimble"), json.dumps(saved).encode())

    assert url is None
    assert "hero.json: That is not a whole AVIF, PNG, JPEG, WebP or GIF picture." in report["warnings"]


async def test_a_deleted_table_s_pictures_are_not_served_until_it_is_brought_back(party):
    url = (await party.gm.upload_picture(picture()))["url"]
    await party.host.request("DELETE", f"/api/tables/{party.id}")
    with refusal("not_found"):
        await party.host.request("GET", url)

    await party.host.request("POST", f"/api/tables/{party.id}/undelete")
    assert (await party.host.request("GET", url)).headers["content-type"] == "image/webp"


async def test_a_colour_profile_is_applied(party):
    """A profile with red and blue swapped: its two tags are named the other way round."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")

    for profile, pixel in ((swapped, (0, 0, 255)), (b"damaged", (255, 0, 0))):
        image = opened(await served(party, picture(colour="red", icc_profile=profile)))
        assert image.convert("RGB").getpixel((4, 4)) == pytest.approx(pixel, abs=4)


async def test_a_jpeg_may_lack_its_end_marker_but_no_more(party):
    Image.effect_noise((200, 200), 60).save(out := io.BytesIO(), "JPEG")

    assert opened(await served(party, out.getvalue()[:-2])).size == (200, 200)
    with refusal("bad_file", "not a whole"):
        await party.gm.upload_picture(out.getvalue()[:-2000])


async def test_damaged_exif_is_passed_over(party):
    assert opened(await served(party, picture((40, 20), exif=b"Exif\0\0nonsense"))).size == (40, 20)


async def test_a_map_of_48_by_27_squares_at_256_pixels_is_scaled_down(party):
    result = await party.gm.upload_picture(picture((48 * 256, 27 * 256), "JPEG", mode="L", colour=90))

    assert (result["width"], result["height"], result["scale"]) == (8192, 4608, pytest.approx(2 / 3))
