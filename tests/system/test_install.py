"""The package as others get it: from a wheel or a git URL, run away from the checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv

import httpx
import pytest

from tests.servers import ROOT, Site, clean_environment

pytestmark = pytest.mark.install


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=clean_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """The checkout's files as a git repository of their own."""
    copy = tmp_path / "source"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, copy / name)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-m", "t", cwd=copy)
    return copy


def check_serves(site):
    with site, httpx.Client(base_url=site.url, trust_env=False, timeout=60) as browser:
        site.start("--demo")
        for path in ("/", "/learn/", "/t/online-cup/", "/account/sign-in/", "/api/docs/"):
            page = browser.get(path)
            assets = re.findall(r'"(/static/[^"]+)"', page.text)
            assert (page.status_code, bool(assets)) == (200, True), path
            assert {browser.get(asset).status_code for asset in assets} == {200}, path
        assert browser.get("/static/desk/desk.css").status_code == 200
    assert "Traceback" not in site.log


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_serves_the_site(source, tmp_path, way):
    if way == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=source)
        [requirement] = (source / "dist").glob("*.whl")
    else:
        requirement = f"git+{source.as_uri()}"
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    python = home / "bin" / "python"
    pip = (sys.executable, "-m", "pip", "--python", python, "install", "--no-deps")
    run(*pip, requirement, cwd=tmp_path)
    shutil.rmtree(source)
    # The libraries are borrowed. A path added this way does not bring the checkout with it.
    [packages] = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    assert run(python, "-c", "import api; print(api.__file__)", cwd=tmp_path).startswith(str(home))
    check_serves(Site(tmp_path, command=[home / "bin" / "spadework"]))


def test_the_serve_script_needs_only_python(source, tmp_path):
    script = source / "scripts" / "serve"
    # The first use installs the locked packages, which takes longer than a start may.
    assert "--demo" in run(script, "--help", cwd=tmp_path)
    check_serves(Site(tmp_path, command=["sh", "-c", f'shift; exec "{script}" "$@"', "serve"]))
