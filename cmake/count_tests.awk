# For ./dev: reads CTest's LastTest.log. Prints "pass", "fail NAME" or "skip NAME: WHY" for each check, where
# a check is a cmocka case, an "ok" or "not ok" line, or a whole test of another kind.
/^[0-9]+\/[0-9]+ Test: / { test = $3; running = ""; why = ""; cases = 0; failures = 0 }

/^\[ RUN +\] / { running = $NF; why = ""; cases++ }
/^Skipping: / {
    why = ": " substr($0, 11)
    if (running == "") print "skip part of " test why
}
running != "" && /\[ +OK \] / { print "pass"; running = "" }
running != "" && /\[ +SKIPPED \] / { print "skip " test " " running why; running = "" }
running != "" && /\[ +FAILED +\] / { print "fail " test " " running; running = ""; failures++ }

/^ok [0-9]+ - / { print "pass"; cases++ }
/^not ok [0-9]+ - / { sub(/^not ok [0-9]+ - /, ""); print "fail " test " " $0; cases++; failures++ }
/^1\.\.0$/ { cases++ } # it checked nothing, so it has passed nothing

/^Test Passed\.$/ && !cases { print "pass" }
/^Test Failed\.$/ && !failures { print "fail " test (running == "" ? "" : " " running) }
