"""The upload control, used with the keyboard as a learner goes down a notebook."""

from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK

START = (
    "from lesson_utils import fit, load\nfrom lesson_utils.plots import choose_data\n"
    'chooser = choose_data(load("penguins"))\nchooser'
)
SLOPE = "print(fit(chooser.points).slope)"


def upload(lab, path, text):
    path.write_text(text, "utf-8")
    with lab.page.expect_file_chooser() as dialogue:
        lab.output(0).get_by_role("button", name="Upload").press("Enter")
    dialogue.value.set_files(path)
    expect(lab.output(0).get_by_role("button", name="Remove the file")).to_be_visible()


def test_shift_enter_goes_on_with_the_learners_file(lab, tmp_path):
    lab.run_cells(START, SLOPE)
    control = lab.output(0)
    upload(lab, tmp_path / "mine.csv", "id;dose;growth\n1;1;3,5\n2;2;-999\n3;4;9,5\n4;5;11,5\n")
    control.get_by_label("x", exact=True).select_option(label="dose")
    control.get_by_label("y", exact=True).select_option(label="growth")
    expect(control).to_contain_text("'-999' in row 3")
    control.get_by_label("missing").select_option(label="leave out such rows")
    expect(control).to_contain_text("From mine.csv: 3 points of growth against dose")
    control.get_by_label("missing").press("Shift+Enter")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.output(1)).to_have_text("2.0")
    expect(control).to_contain_text("From mine.csv")

    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    lab.wait_for_kernel()
    lab.run_all()
    expect(lab.output(1)).to_have_text("2.0")
    expect(control).to_contain_text("From mine.csv: 3 points of growth against dose")

    upload(lab, tmp_path / "two.csv", "a,b\n1,3\n2,6\n")
    expect(control).to_contain_text("From two.csv")
    control.get_by_role("button", name="Upload").press("Shift+Enter")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.output(1)).to_have_text("3.0")

    upload(lab, tmp_path / "flat.csv", "a,b\n1,3\n1,6\n")
    expect(control).to_contain_text("a does not vary")
    expect(lab.run_cell(1)).to_contain_text("InputError: The upload control has no points yet.")
    expect(lab.output(1)).not_to_contain_text("Traceback")
