"""Driving the page as a reviewer does."""

from playwright.sync_api import expect

from anchortrans.glossary.decisions import decisions_path, read_decisions

# In the page, since a new route of Playwright's can miss the very next request.
HOLD = """(ending) => {
  const [send, released] = [fetch, new Promise((resolve) => (window.release = resolve))];
  window.fetch = async (url, options) => {
    const aborted = new Promise((resolve) => options.signal.addEventListener("abort", resolve));
    if (url.endsWith(ending)) await Promise.race([released, aborted]);
    return send(url, options);
  };
}"""


def press(page, *keys):
    """Press each key once the page has finished with the one before."""
    for key in keys:
        page.keyboard.press(key)
        expect(page.locator("main[aria-busy=true], #evidence[inert]")).to_have_count(0)


def decided(results):
    path = decisions_path(results)
    decisions = read_decisions(path) if path.exists() else {}
    return {subject.entry.name: each.translation or each.action for subject, each in decisions.items()}


def hold(page, ending="/decision"):
    """Keep requests from the server until the function that is returned is called."""
    page.evaluate(HOLD, ending)
    return lambda: page.evaluate("() => release()")
