"""Results as pickles and in a notebook, and pictures in their forms."""

import base64
import io
import pickle
import re
import resource
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from release.pins import PINS

import omino

DATA = Path(__file__).parents[2] / "examples" / "data"
SUNSET = DATA / "sunset.png"
WELL = "/".join(["XXXXXX____"] * 4)
MARKUP = "<script>$x$ & y</script>"

LAID = {
    "tiling": lambda: omino.tile("?##!#/#####/.####", "T:1..@2.5,L,O:1", work=1e4),
    "wide": lambda: omino.tile("131x3", "1x2@1,1x3@1.25", work=1e4),
    "colours": lambda: omino.tile(SUNSET, "1x1,1x2", resize=9, colors=3),
    "nothing laid": lambda: omino.tile("1x1", overhang=False),
    "listed": lambda: next(omino.tilings("4x4", start="AA../AA../..../....")),
    "packing": lambda: omino.pack(DATA / "backpack.txt", str(DATA / "loot-values.txt"), best=True),
    "mosaic": lambda: omino.mosaic(SUNSET, resize=30, stock=DATA / "bricks.csv", work=1e5),
    "poster": lambda: omino.mosaic(SUNSET, resize=8, poster=True, work=1e4),
    "check": lambda: omino.check("4x3", "AABB/AABB/...."),
    "checked mosaic": lambda: omino.check("6x4", omino.mosaic(SUNSET, resize=6)),
    "start": lambda: omino.gen("6x4", puzzle=True).start,
}
OTHERS = {
    "no packing": lambda: omino.pack("3x3", "T:3"),
    "regions": lambda: omino.pack(DATA / "regions.txt"),
    "target": lambda: omino.gen("9x5", density=0.5),
    "puzzle": lambda: omino.gen("6x4", puzzle=True),
    "clears": lambda: omino.perfect_clears(WELL, "*p4", minimal=True),
    "cover": lambda: omino.cover("v115@vhBVQJJkB", "*p3"),
    "fumen": lambda: omino.fumen.decode("v115@vhBVQJJkB"),
}


def shown(result):
    return result._repr_html_() if hasattr(result, "_repr_html_") else result._repr_mimebundle_()


def files(result):
    for ending in ("json", "svg", "html"):
        result.save(f"saved.{ending}", labels=True)
        yield Path(f"saved.{ending}").read_bytes()
    result.save_parts("parts.csv")
    yield Path("parts.csv").read_bytes()


@pytest.mark.parametrize("name", LAID | OTHERS)
def test_a_pickle_is_the_whole_result(name):
    result = (LAID | OTHERS)[name]()
    pickled = pickle.dumps(result)
    loaded = pickle.loads(pickled)
    assert type(loaded) is type(result) and b"omino._" not in pickled
    for view in (repr, str, shown, type(result).as_dict):
        assert view(loaded) == view(result)
    assert name not in LAID or list(files(loaded)) == list(files(result))


def test_a_table_outlives_its_process():
    result = omino.perfect_clears(WELL, "*p4", table=True)
    pickle.loads(pickle.dumps(result)).save_table("table.csv")
    assert len(Path("table.csv").read_text().splitlines()) == 1 + result.total


def test_a_stored_pickle_still_loads():
    mosaic, packing, clears = pickle.loads((PINS / "results.pickle").read_bytes())
    assert omino.check("6x4", mosaic).price == mosaic.price
    assert (packing.fits, packing.numbers.max(), clears.solved) == (True, 3, 1)


def test_a_damaged_pickle_is_refused():
    pickled = pickle.dumps(omino.tile("4x4"))
    with pytest.raises(ValueError, match="snapshot is damaged"):
        pickle.loads(pickled.replace(b"snapshot 1\n\x08", b"snapshot 1\n\x02"))


def test_a_million_cells_make_a_small_picture():
    png = omino.gen("1000x1000", density=0.6)._repr_mimebundle_()["image/png"]
    assert len(png) < 1e6 and max(Image.open(io.BytesIO(png)).size) < 1100
    assert omino.gen("5000x1", density=0.5)._repr_mimebundle_() == {}


def test_a_comment_stays_text_and_many_pages_are_cut_short():
    page = omino.fumen.decode(omino.fumen.encode([WELL] * 30, comment=MARKUP))._repr_html_()
    assert "<script" not in page and re.search(r"<pre[^>]*>&lt;script&gt;\$x\$ &amp; y", page)
    pictures = re.findall(r"base64,([^\"]*)", page)
    assert len(pictures) == 24 and "and 6 more" in page
    assert b"</svg>" in base64.b64decode(pictures[0])


def parts(picture, **keywords):
    return omino.mosaic(picture, "1x1", resize=12, **keywords).used


def test_every_form_of_a_picture_gives_the_same_result():
    with Image.open(SUNSET) as image:
        rgb, rgba = np.asarray(image.convert("RGB")), np.asarray(image.convert("RGBA"))
        columns_first = np.asfortranarray(rgb)
        for form in (image, rgb, rgba, rgb / 255, rgb.astype(np.uint16) * 257, columns_first):
            assert parts(form) == parts(SUNSET)
            for keywords in ({"threshold": 100}, {"colors": 3}):
                tilings = (omino.tile(it, "1x1", resize=12, **keywords) for it in (form, SUNSET))
                assert str(next(tilings)) == str(next(tilings))
        assert parts(image.convert("L")) == parts(np.asarray(image.convert("L")))


def test_transparent_pixels_stay_bare():
    pixels = np.array([[[255, 0, 0, 255], [255, 0, 0, 0]]], np.uint8)
    assert omino.mosaic(pixels).numbers.tolist() == [[1, 0]]
    assert omino.mosaic(Image.fromarray(pixels)).numbers.tolist() == [[1, 0]]


@pytest.mark.parametrize(
    ("name", "most", "options"),
    [("a.pgm", 65535, {}), ("dark.pgm", 255, {}), ("a.png", 65535, {"transparency": 0})],
)
def test_an_image_of_16_bits_is_read_as_its_file(name, most, options):
    Image.fromarray(np.linspace(0, most, 12).astype(np.uint16).reshape(1, 12)).save(name, **options)
    with Image.open(name) as image:
        assert parts(image) == parts(name)


def test_a_pillow_image_as_a_target_gives_its_dark_pixels():
    image = Image.fromarray(np.array([[True, False, False]]))
    assert (omino.tile(image, "1x1").numbers > 0).tolist() == [[False, True, True]]
    assert (omino.tile(np.asarray(image), "1x1").numbers > 0).tolist() == [[True, False, False]]


@pytest.mark.parametrize(
    "saver",
    [
        lambda: omino.tune(size="6x6", generations=1).save,
        lambda: omino.perfect_clears(WELL, "*p4", table=True).save_table,
    ],
)
def test_a_save_that_fails_keeps_the_old_file(saver):
    save, old = saver(), Path("old.csv")
    old.write_text("precious")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        with pytest.raises(omino.FileError, match=r"old\.csv"):
            save(old)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert old.read_text() == "precious" and list(Path().iterdir()) == [old]
    save(old)
    assert "," in old.read_text()


def test_a_photo_is_turned_as_its_camera_noted():
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (4, 2)).save("photo.jpg", exif=exif)
    with Image.open("photo.jpg") as image:
        assert (
            omino.mosaic(image).numbers.shape == omino.mosaic("photo.jpg").numbers.shape == (4, 2)
        )


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (np.full((2, 2, 3), 200.0), "picture has values from 200.0"),
        (np.full((2, 2, 3), np.nan), "picture has values from nan"),
        (np.zeros((3, 8, 8)), "not (3, 8, 8)"),
        (np.zeros((0, 8, 3)), "not (0, 8, 3)"),
        (None, "picture must be a path"),
    ],
)
def test_what_is_no_picture_is_refused(picture, words):
    with pytest.raises((ValueError, TypeError), match=re.escape(words)):
        omino.mosaic(picture)


def test_palettes_and_stocks_may_be_dicts():
    used = parts(SUNSET, colors={'Ink, "black"': "#000000", "Paper": "#ffffff"})
    assert {part["name"] for part in used} == {'Ink, "black"', "Paper"}
    assert parts(SUNSET, stock=used) == used
    used[0]["count"] -= 1
    assert omino.mosaic(SUNSET, resize=12, stock=used).missing == 1
