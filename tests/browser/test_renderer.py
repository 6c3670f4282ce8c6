"""The renderer, core/dom.js, by itself in Chromium."""

import pytest
from playwright.async_api import expect

from tests.support.browser import button

# `show(state)` resolves once `draw(state)` is on the page.
STAGE = """async () => {
    Object.assign(window, await import("/static/core/dom.js"));
    window.root = document.createElement("main");
    document.body.replaceChildren(root);
    window.draw = () => null;
    mount(root, () => draw(window.state));
    window.show = (state) => {
        window.state = state;
        redraw();
        return new Promise(requestAnimationFrame);
    };
}"""
ORDERS = ["abcd", "bcda", "dcba", "xcbyad", "abcd", "bd"]


@pytest.fixture
async def stage(browsers, server):
    """`await stage(draw, state)` gives a page that has nothing but this function's drawing."""

    async def drawn_by(draw, state=None):
        page = await browsers.open(f"{server.url}/about")
        await expect(page.locator("h1")).to_be_visible()
        await page.evaluate(STAGE)
        await page.evaluate(f"(state) => {{ window.draw = {draw}; return show(state); }}", state)
        return page

    return drawn_by


async def show(page, state):
    await page.evaluate("(state) => show(state)", state)


def rows(content):
    """Draws a row for each letter of the state, with `content` in it."""
    return f"(ids) => h('ul', [...ids].map((id) => h('li', {{ key: id, id }}, {content})))"


async def test_a_keyed_row_keeps_its_element_in_any_order(stage):
    page = await stage(rows("id"), "abcd")
    await page.evaluate("root.querySelectorAll('li').forEach((row) => (row.born = row.id))")
    for order in ORDERS:
        await show(page, order)
        found = await page.locator("li").evaluate_all("(all) => all.map((row) => [row.innerText, row.born])")
        assert found == [[id, id if id in "abcd" else None] for id in order]


async def test_rows_with_one_key_are_all_drawn(stage):
    page = await stage(rows("id"), "aab")
    await show(page, "baaa")
    assert await page.locator("li").all_inner_texts() == list("baaa")


async def test_focus_typed_text_and_its_selection_survive_a_reordering(stage):
    page = await stage(rows("h('input', { value: '' })"), "abcd")
    field = page.locator("#b input")
    await field.fill("half a thought")
    await field.evaluate("(input) => input.setSelectionRange(5, 6)")
    for order in ORDERS:
        await show(page, order)
        await expect(field).to_be_focused()
    await page.keyboard.type("my")
    await expect(field).to_have_value("half my thought")


async def test_a_field_follows_its_value_until_someone_types_into_it(stage):
    page = await stage("(hp) => [hp < 9 && h('p', 'Hurt'), h('input', { value: hp })]", 10)
    field = page.locator("input")
    await field.focus()
    await show(page, 8)
    await expect(field).to_have_value("8")
    await field.fill("12")
    await show(page, 9)
    await expect(field).to_have_value("12")
    await field.blur()
    await show(page, 7)
    await expect(field).to_have_value("7")


async def test_a_field_with_a_model_keeps_its_caret_and_is_emptied_with_the_model(stage):
    draw = "(model) => h('input', { value: model.text, oninput: (_, input) => (model.text = input.value) })"
    page = await stage(draw, {"text": "ad"})
    await page.locator("input").press("End")
    await page.keyboard.press("ArrowLeft")
    for letter in "bc":
        await page.keyboard.type(letter)
        await page.evaluate("show(state)")
    await expect(page.locator("input")).to_have_value("abcd")
    await show(page, {"text": ""})
    await expect(page.locator("input")).to_have_value("")


async def test_selected_text_stays_selected_in_a_row_that_moves(stage):
    page = await stage(rows("`row ${id}`"), "abcd")
    await page.evaluate("getSelection().selectAllChildren(root.querySelector('#b'))")
    for order in ORDERS:
        await show(page, order)
        assert await page.evaluate("String(getSelection())") == "row b"


async def test_scroll_positions_survive_in_rows_that_move(stage):
    tall = "h('p', { style: { height: '500px', width: '500px' } }, ids)"
    box = f"h('.box', {{ style: {{ height: '50px', width: '50px', overflow: 'auto' }} }}, {tall})"
    page = await stage(rows(box), "abcd")
    boxes = page.locator(":is(#b, #d) .box")
    await boxes.evaluate_all("(all) => all.forEach((box) => box.scrollTo(30, 120))")
    for order in ORDERS:
        await show(page, order)
        found = await boxes.evaluate_all("(all) => all.map((box) => [box.scrollLeft, box.scrollTop])")
        assert found == [[30, 120]] * 2, order


async def test_details_stay_as_the_reader_left_them(stage):
    page = await stage(rows("h('details', { open: id === 'd' }, h('summary', id), ids)"), "abcd")
    for id in "bd":
        await page.locator(f"#{id} summary").click()
    for order in ORDERS:
        await show(page, order)
        assert await page.locator("details[open] summary").all_inner_texts() == ["b"]


async def test_an_open_dialog_stays_modal_and_shows_the_update(stage):
    modal = "id === 'b' && h('dialog', { ref: (dialog) => dialog.showModal() }, ids, h('button', 'OK'))"
    page = await stage(rows(modal), "abcd")
    for order in ORDERS:
        await show(page, order)
        await expect(page.locator("dialog:modal")).to_have_text(f"{order}OK")


async def test_only_the_latest_handler_runs(stage):
    page = await stage("(n) => h('button', n ? { onclick: () => ran.push(n) } : {}, 'Go')", 1)
    await page.evaluate("window.ran = []")
    for number in (1, 2, 0, 3):
        await show(page, number)
        await button(page, "Go").click()
    assert await page.evaluate("ran") == [1, 2, 3]


async def test_text_stays_text(stage):
    draw = """(text) => [
        h("p", { title: text }, text),
        h("svg", h("text", text)),
        h("p", memo("words", [text], () => text)),
    ]"""
    page = await stage(draw, "plain")
    for text in ("<img src=x onerror=alert(1)>", '"><b>&amp;</b>', 0):
        await show(page, text)
        assert await page.locator("main p, main text").all_text_contents() == [str(text)] * 3
        assert await page.locator("p").first.get_attribute("title") == str(text)
        assert await page.locator("main *").count() == 4


async def test_a_component_keeps_its_state_and_cleans_up_once(stage):
    draw = """(() => {
        window.log = [];
        const part = component(({ key }, onRemove) => {
            log.push(`+${key}`);
            onRemove(() => log.push(`-${key}`));
            return () => h("p", { ref: () => () => log.push(`-ref ${key}`) });
        });
        return (ids) => [...ids].map((key) => part({ key }));
    })()"""
    page = await stage(draw, "ab")
    for order in ("ba", "bc", "bc"):
        await show(page, order)
    assert await page.evaluate("log") == ["+a", "+b", "-a", "-ref a", "+c"]


async def test_a_memo_draws_only_when_a_dependency_changes(stage):
    page = await stage("([deps, text]) => memo('m', deps, () => h('p', text))", [[1], "first"])
    for deps, text, shown in (([1], "same", "first"), ([2], "new", "new"), (None, "hidden", "new")):
        await show(page, [deps, text])
        assert await page.locator("p").inner_text() == shown


RANDOM_UPDATES = """async (seed) => {
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const pick = (...choices) => choices[Math.floor(random() * choices.length)];
    const some = (all) => Object.fromEntries(Object.entries(all).filter(() => random() < 0.6));
    const wrapper = component(() => ({ inner }) => inner);
    const keyed = () => some({ key: pick("a", "b", "c", "d", 1) });
    const props = () => ({
        ...keyed(),
        ...some({
            title: pick("x", "y", "", null, 0),
            hidden: pick(true, false),
            "aria-pressed": pick(true, false, undefined),
            class: some({ on: pick(true, false), fixed: pick(true, false) }),
            style: some({ color: pick("red", "blue", null, false), "--size": pick(0, 1, undefined) }),
        }),
    });
    const children = (depth) => Array.from({ length: depth && pick(0, 2, 3, 5) }, () => child(depth - 1));
    const element = (depth) => h(pick("div", "div", "div.fixed", "svg"), props(), ...children(depth));
    const child = (depth) => pick(
        () => pick("one", "<two>", "", 0, 7, null, false, true),
        () => children(depth),
        () => element(depth),
        () => element(depth),
        () => wrapper({ ...keyed(), inner: pick(null, "text", element(depth)) }),
        () => h("input", some({ value: pick("a", "b", null), checked: pick(true, false) })),
    )();
    const described = (node) => node.nodeType === Node.TEXT_NODE ? node.data : [
        node.namespaceURI, node.localName, node.value, node.checked, [...node.classList].sort(),
        [...node.style].sort().map((name) => [name, node.style.getPropertyValue(name)]),
        node.getAttributeNames().filter((name) => name !== "class" && name !== "style").sort()
            .map((name) => [name, node.getAttribute(name)]),
        [...node.childNodes].map(described),
    ];
    const pairs = [];
    for (let step = 0; step < 40; step++) {
        const trees = Array.from({ length: 25 }, () => h("section", children(3)));
        await show(trees);
        const fresh = document.createElement("main");
        renderOnce(fresh, trees);
        const [patched, expected] = [root, fresh].map((one) => [...one.children].map(described));
        pairs.push(...patched.map((one, index) => [one, expected[index]].map((it) => JSON.stringify(it))));
    }
    const different = pairs.filter(([patched, expected]) => patched !== expected);
    return [pairs.length, different.sort((a, b) => a[0].length - b[0].length).slice(0, 3)];
}"""


async def test_a_patched_page_equals_a_fresh_one(stage):
    page = await stage("(trees) => trees")
    assert await page.evaluate(RANDOM_UPDATES, 20_240_229) == [1000, []]


async def test_a_stepper_counts_every_tap_while_the_answers_are_owed(browsers, server):
    page = await browsers.open(f"{server.url}/about")
    await page.evaluate(
        """async () => {
            const { renderOnce } = await import("/static/core/dom.js");
            const { stepper } = await import("/static/ui/controls.js");
            window.sent = [];
            renderOnce(document.body, stepper("Arrows", 5, (value) => new Promise(() => sent.push(value))));
        }"""
    )
    await page.get_by_role("button", name="Arrows: less").click(click_count=3)
    assert await page.evaluate("sent") == [4, 3, 2]
