"""Reading a page in the browser."""

HOSTILE = "</script><script>window.hacked = 1</script><img src=x>"


def names(page, look):
    """The cells and counts with a look, and the total if it has that look."""
    selector = f"#board g.{look}, #total.{look}"
    return set(
        page.eval_on_selector_all(selector, "all => all.map(x => x.dataset.name ?? 'total')")
    )


def named(cells):
    return {f"r{row}c{col}" for row, col in cells}


def is_in_view(page, selector, pane):
    """Whether all that a selector finds lies inside a pane, and that inside the window."""
    return page.eval_on_selector_all(
        selector,
        """(all, pane) => {
            const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
                && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
            const box = document.querySelector(pane).getBoundingClientRect();
            return all.length > 0 && inside(box, new DOMRect(0, 0, innerWidth, innerHeight))
                && all.every((each) => inside(each.getBoundingClientRect(), box));
        }""",
        pane,
    )


def smallest_control(page):
    return page.eval_on_selector_all(
        "button, select, input",
        """all => Math.min(...all.filter((x) => x.offsetParent)
            .flatMap((x) => [x.offsetWidth, x.offsetHeight]))""",
    )
