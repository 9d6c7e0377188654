"""The service's front page, in headless Chromium."""

import csv
import json
import os
import shutil

import pytest
from test_service import serving

BROWSER, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
if not (BROWSER and DRIVER):
    pytest.skip("needs chromium and chromedriver on PATH", allow_module_level=True)

from selenium import webdriver  # noqa: E402
from selenium.webdriver.common.keys import Keys  # noqa: E402
from selenium.webdriver.support.ui import Select, WebDriverWait  # noqa: E402

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
--disable-background-networking --disable-component-update""".split()


class Page:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.browser.execute_script(script, selector)

    def wait(self, condition):
        return WebDriverWait(self.browser, 30, 0.05).until(lambda _: condition())

    def wait_for(self, selector, text):
        self.wait(lambda: text in self.texts(selector))

    def tag(self, text):
        self.browser.execute_script("arguments[0].value = arguments[1]", self.find("#text"), text)
        self.find("#tag").click()
        return self.wait(lambda: self.browser.find_elements("css selector", ".word"))


@pytest.fixture(scope="module")
def session():
    options = webdriver.ChromeOptions()
    options.binary_location = BROWSER
    for flag in [*FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium has no sandbox for root
        options.add_argument("--no-sandbox")
    with (
        serving("-m", "ru") as (_, url),
        webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as browser,
    ):
        yield Page(browser, str(url))


@pytest.fixture
def page(session):
    session.browser.set_window_size(1240, 1000)
    session.browser.get(session.url)
    session.wait(session.find("#example").is_displayed)
    yield session
    assert session.browser.get_log("browser") == []
    script = "return performance.getEntriesByType('resource').map(entry => entry.name)"
    assert all(name.startswith(session.url) for name in session.browser.execute_script(script))


def test_words_are_coloured_and_doubtful_ones_marked(page, ru):
    text = "Глокая куздра штеко будланула бокра. Мост упал."
    words = page.tag(text)
    assert [word.text for word in words] == [token.text for token in ru(text)]
    assert len({word.value_of_css_property("background-color") for word in words[-3:]}) == 3
    assert page.texts(".word .doubtful") == [t.text for t in ru(text) if t.confidence < 0.8] != []


def test_a_click_or_key_shows_readings_and_paradigm(page):
    page.tag("😀 Привет. Мост собран из стали.")[6].click()
    page.wait_for("#paradigm td", "сталями")
    assert page.texts(".reading b")[0] == "сталь"
    assert page.texts("#paradigm .current") == ["стали"]
    page.browser.switch_to.active_element.send_keys(Keys.LEFT, Keys.LEFT)
    page.wait_for("#paradigm td", "соберу")


def test_text_stays_text(page):
    text = '😀 <img src=x onerror="document.title=1"> <b>мост</b> &amp;\nконец'
    page.tag(text)[1].click()
    page.wait(lambda: page.texts("#word h2"))
    page.find("#phrase").send_keys("<i>мост</i>")
    page.wait(lambda: page.texts("#forms td"))
    assert page.texts("#words") == [text]
    assert page.texts("img, i, #words b") == []


def test_a_phrase_is_inflected_and_counted(page):
    page.find("#phrase").send_keys("новое сообщение")
    page.wait_for("#forms td", "новому сообщению")
    Select(page.find("select[name=Number]")).select_by_value("Plur")
    page.wait_for("#forms td", "новыми сообщениями")
    page.find("#count").send_keys("5")
    page.wait_for("#forms td", "5 новых сообщений")


def test_downloads(page, tmp_path):
    behaviour = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.browser.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    page.tag("Мосты целы")

    def downloaded(suffix):
        file = tmp_path / f"kuzdra.{suffix}"
        page.find(f"[data-format={suffix}]").click()
        return page.wait(lambda: file.exists() and file.read_text(encoding="utf-8"))

    table = downloaded("csv")
    assert table.startswith("\ufeff")
    assert [row["lemma"] for row in csv.DictReader(table.splitlines())] == ["мост", "целый"]
    assert "\tМосты\tмост\tNOUN\t" in downloaded("conllu")
    assert json.loads(downloaded("jsonl"))["text"] == "Мосты целы"


def test_a_phone_needs_no_sideways_scrolling(page):
    phone = {"width": 360, "height": 720, "deviceScaleFactor": 1, "mobile": False}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        page.tag("Достопримечательные места " + "длинно" * 30)[0].click()
        page.wait(lambda: page.texts("#paradigm td"))
        assert page.find("html").get_property("scrollWidth") <= 360
        page.find("#close").click()
        assert not page.find("#inspector").is_displayed()
    finally:
        page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
