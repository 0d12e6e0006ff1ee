from playwright.sync_api import expect

LIGHT_GRASS, DARK_GRASS = "rgb(226, 224, 176)", "rgb(52, 61, 46)"


def test_the_map_follows_the_system_until_the_user_chooses_light_or_dark(start, page):
    page.goto(start("millbrook").url)
    grass = page.locator(".map-frame .tile-open rect").first
    expect(grass).to_have_css("fill", LIGHT_GRASS)
    page.emulate_media(color_scheme="dark")
    expect(grass).to_have_css("fill", DARK_GRASS)
    page.click("[data-theme-switch]")
    page.reload()
    expect(grass).to_have_css("fill", LIGHT_GRASS)
