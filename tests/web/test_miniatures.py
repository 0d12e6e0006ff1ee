"""A turn of FudgeWar beside real miniatures, where the page has no map."""

from playwright.sync_api import expect


def test_a_turn_is_fought_without_a_map(start, page):
    soldier = {"defense": "Fair", "equipment": ["rifle"], "count": 2}
    sides = [
        {"name": "Red", "units": [{"name": "Rifleman", **soldier}]},
        {"name": "Blue", "units": [{"name": "Sentry", **soldier}]},
    ]
    page.goto(start({"rules": "fudgewar", "sides": sides}).url + "/gm")
    form = page.locator("form[data-question]")

    def unfold():
        """Each question is asked by itself, beneath the screen for a whole attack."""
        page.evaluate("document.querySelector('.one-by-one')?.setAttribute('open', '')")

    def answer(prompt, button="button.primary", **typed):
        expect(form.locator("h2")).to_contain_text(prompt)
        unfold()
        asked = form.get_attribute("data-question")
        for name, value in typed.items():
            form.locator(f"[name={name}]").fill(value)
        form.locator(button).click()
        expect(page.locator(f"[data-question='{asked}']")).to_have_count(0)
        unfold()

    def tick(*labels):
        for label in labels:
            form.get_by_text(label, exact=True).click()

    answer("Red: initiative", dice="2")
    answer("Blue: initiative", dice="0")
    answer("Move first or second", "[value=first]")
    for prompt in ("Red: move your", "Blue: move your", "Red: which", "Blue: which"):
        answer(prompt)

    tick("Rifleman (A1)", "Sentry (M1)")
    expect(form.locator(".outlook")).to_contain_text('To 18", in the open')
    answer("may shoot")
    expect(form.locator("[name=distance]")).to_have_attribute("inputmode", "decimal")
    form.locator("[name=distance]").fill("30")
    # 1,044 of the 6,561 throws of both are Great or better, and the higher.
    expect(form.locator(".outlook")).to_contain_text("16%")
    answer("How far is it from Rifleman (A1) to Sentry (M1)")
    answer("attacks Sentry", dice="2")
    answer("defends", dice="0")
    answer("Damage to Sentry", dice="1")
    expect(page.locator("main")).to_contain_text("Sentry (M1) is killed")

    for prompt in ("Red: Rifleman (A2) may shoot", "Blue: Sentry (M2) may shoot"):
        expect(form.locator("h2")).to_contain_text(prompt)
        form.locator("label:has([value=hold])").click()
        answer(prompt)
    answer("checks morale", dice="0")
    tick("Sentry (M2)")
    answer('Move Sentry (M2) 6" directly away')
    expect(page.locator(".verdict")).to_contain_text("Victory for Red")
