"""The benchmark is a script. Of this folder, pytest collects only the test that it still runs."""


def pytest_ignore_collect(collection_path):
    if collection_path.suffix == ".py" and not collection_path.name.startswith("test_"):
        return True
    return None
