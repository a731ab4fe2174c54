"""Reports checks in the Test Anything Protocol, which cmake/count_tests.awk counts."""
import sys
import unittest


def report(results):
    """Prints each (name, problems) as it comes, and exits. No result at all is a failure."""
    count = failed = 0
    for count, (name, problems) in enumerate(results, 1):
        print(f"{'not ok' if problems else 'ok'} {count} - {name}")
        for line in "\n".join(problems).splitlines():
            print("#", line.encode("utf-8", "backslashreplace").decode())
        sys.stdout.flush()
        failed += bool(problems)
    print(f"1..{count}")
    print(f"# {count - failed} passed, {failed} failed")
    sys.exit(1 if failed or not count else 0)


def report_cases():
    """Runs the unittest cases of the main module, or those whose names hold the first argument."""
    def results():
        for suite in unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"]):
            for case in suite:
                name = case.id().rpartition(".")[2].removeprefix("test_")
                if sys.argv[1:] and sys.argv[1] not in name:
                    continue
                result = case.run()
                for _, why in result.skipped:
                    print(f"Skipping: {name}: {why}")
                if not result.skipped:
                    yield name, [trace for _, trace in result.errors + result.failures]
    report(results())
