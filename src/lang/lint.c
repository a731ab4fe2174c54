#include "lang/lint.h"

void pl_lint(Checker *checker) {
    (void)checker;
}
