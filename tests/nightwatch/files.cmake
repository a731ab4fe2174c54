# Saves and recordings, from one process to the next. PLOY is the program `ploy`, if it is built.
include("${CMAKE_CURRENT_LIST_DIR}/running.cmake")

# Runs a night that goes well and says nothing on stderr, and leaves its JSON report in the variable.
function(play variable)
    expect(0 "^{.*}\n$" "${nothing}" --headless --json ${ARGN})
    set(${variable} "${out}" PARENT_SCOPE)
endfunction()

function(expect_report expected)
    play(report ${ARGN})
    if(NOT report STREQUAL expected)
        message(SEND_ERROR "nightwatch ${ARGN}: expected\n${expected}but got\n${report}")
    endif()
endfunction()

function(expect_same_files one other)
    file(SHA256 "${WORK}/${one}" one_hash)
    file(SHA256 "${WORK}/${other}" other_hash)
    if(NOT one_hash STREQUAL other_hash)
        message(SEND_ERROR "${one} and ${other} differ")
    endif()
endfunction()

function(shell command)
    execute_process(COMMAND sh -c "${command}" WORKING_DIRECTORY "${WORK}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# The bytes of a recording's first piece, which its head gives.
function(measure_start variable file)
    file(READ "${WORK}/${file}" hex OFFSET 12 LIMIT 4 HEX)
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1" number ${hex})
    math(EXPR number ${number})
    set(${variable} ${number} PARENT_SCOPE)
endfunction()

# --- A night that is saved halfway ends as an unbroken one, though its map is gone.

file(COPY_FILE "${MAPS}/ford.map" "${WORK}/town.map")
set(night --map town.map --zombies 150 --seed 3)
play(whole ${night})
expect(0 "" "${nothing}" --headless ${night})
set(whole_for_people "${out}")
play(half ${night} --ticks 2700 --threads 2 --save half.save)
play(later ${night} --ticks 3400 --save later.save)
play(early ${night} --ticks 20)
expect_report("${early}" ${night} --ticks 20 --sync-test)
file(REMOVE "${WORK}/town.map")

expect_member("${half}" undecided outcome)
expect_report("${whole}" --load half.save --threads 3 --save dawn.save)
expect_report("${whole}" --load dawn.save)
expect_report("${half}" --load half.save --ticks 0)
expect(0 "" "${nothing}" --headless --load half.save)
if(NOT out STREQUAL whole_for_people)
    message(SEND_ERROR "The unbroken night gave\n${whole_for_people}and the loaded one\n${out}")
endif()

file(COPY_FILE "${WORK}/half.save" "${WORK}/again.save")
expect_report("${later}" --load again.save --ticks 700 --save again.save)
expect_same_files(again.save later.save)

play(soon --load half.save --ticks 40)
expect_member("${soon}" 2740 ticks)
expect_report("${soon}" --load half.save --ticks 40 --sync-test --threads 2)

# --- Recordings

expect_report("${later}" --load half.save --ticks 700 --record run.recording)
expect_report("${later}" --replay run.recording --threads 2)
expect_report("${half}" --replay run.recording --seek 2700)
expect_report("${soon}" --replay run.recording --ticks 40)
expect_report("${soon}" --replay run.recording --seek 2710 --ticks 30)
expect_report("${whole}" --replay run.recording --seek 3390 --ticks 9999)
play(sought --replay run.recording --seek 3350 --save sought.save)
expect_member("${sought}" 3350 ticks)
expect_report("${later}" --load sought.save --ticks 50)
expect(1 "${nothing}" "cannot replay run.recording: .*no tick 5.*2700 to 3400" --headless --replay run.recording --seek 5)

# --- Minds

expect_report("${later}" --load half.save --ticks 700 --minds "${MINDS}")

make_mod(peon.ploy "    Grabbed\\(\\)\n" "")
play(idle --load half.save --minds mod --ticks 0 --save mod.save)
play(modded --load half.save --minds mod --ticks 700)
file(REMOVE_RECURSE "${WORK}/mod")
string(JSON grabbed GET "${half}" bonuses_grabbed)
expect_member("${modded}" ${grabbed} bonuses_grabbed)
expect_report("${modded}" --load mod.save --ticks 700)
expect_report("${later}" --load mod.save --ticks 700 --minds "${MINDS}")

make_mod(peon.ploy "wait GLANCE" "wait GLANCE\nwait 1 tick")
expect(0 "undecided" "^nightwatch: half.save: Beware: restarted[^\n]*\n$" --headless --load half.save --minds mod --ticks 9)
make_mod(peon.ploy "wait GLANCE" "wait GLANSE")
expect(1 "${nothing}" "mod/peon.ploy:[0-9]+.*GLANSE.*cannot load the minds" --headless --load half.save --minds mod)

# --- Files that are not what they should be

file(WRITE "${WORK}/empty" "")
foreach(verb load replay)
    expect(1 "${nothing}" "^nightwatch: cannot read absent: " --headless --${verb} absent)
    expect(1 "${nothing}" "^nightwatch: cannot ${verb} empty: " --headless --${verb} empty)
    expect(1 "${nothing}" "^nightwatch: cannot ${verb} .*ford.map: " --headless --${verb} "${MAPS}/ford.map")
endforeach()
expect(1 "${nothing}" "cannot load run.recording: .*a recording" --headless --load run.recording)
expect(1 "${nothing}" "cannot replay half.save: .*a save" --headless --replay half.save)

if(PLOY)
    file(WRITE "${WORK}/other.ploy" "agent Other {}\nsetup { spawn Other() }\n")
    execute_process(COMMAND "${PLOY}" run other.ploy --ticks 1 --save other.save --record other.recording
        WORKING_DIRECTORY "${WORK}" COMMAND_ERROR_IS_FATAL ANY)
    expect(1 "${nothing}" "cannot load other.save: it is not from Nightwatch" --headless --load other.save)
    expect(1 "${nothing}" "cannot replay other.recording: it is not from Nightwatch" --headless --replay other.recording)
endif()

if(CMAKE_HOST_UNIX)
    shell("head -c 5000 half.save > short.save")
    expect(1 "${nothing}" "cannot load short.save: .*cut short" --headless --load short.save)
    shell("{ head -c 5000 half.save; printf spoilt; tail -c +5007 half.save; } > spoilt.save")
    expect(1 "${nothing}" "cannot load spoilt.save: .*damaged" --headless --load spoilt.save)
    shell("head -c $(($(wc -c < run.recording) - 2000)) run.recording > short.recording")
    expect(0 "undecided" "short.recording: it is cut short" --headless --replay short.recording)

    # The start of one night, with the ticks of another.
    play(one --zombies 20 --seed 1 --ticks 1 --record one.recording --save one.save)
    play(other --zombies 20 --seed 2 --ticks 5 --record two.recording)
    measure_start(one_start one.recording)
    measure_start(two_start two.recording)
    shell("{ head -c ${one_start} one.recording; tail -c +$((${two_start} + 1)) two.recording; } > mixed.recording")
    expect(1 "${nothing}" "cannot replay mixed.recording: after tick 1 " --headless --replay mixed.recording
        --save astray.save)
    expect_same_files(astray.save one.save)

    # A limit on the size of files stands for a full disk.
    set(program "${NIGHTWATCH}")
    set(NIGHTWATCH sh)
    set(limited -c "ulimit -f 8 && exec \"$0\" \"$@\"" "${program}" --headless --load half.save --ticks 1)
    expect(1 "undecided" "^nightwatch: cannot write again.save: " ${limited} --save again.save)
    expect_same_files(again.save later.save)
    expect(1 "${nothing}" "nightwatch: cannot write full.recording: " ${limited} --record full.recording)
    set(NIGHTWATCH "${program}")
endif()

# No report, since no night is played.
expect(1 "${nothing}" "cannot write absent/night.save: " --headless --save absent/night.save)
expect(1 "${nothing}" "cannot write absent/night.recording: " --headless --record absent/night.recording)
expect(1 "${nothing}" "cannot write mod: " --headless --save mod)

# --- Options that do not go together

foreach(option --map=town.map --zombies=5 --seed=1)
    string(REGEX REPLACE "=.*" "" name ${option})
    expect(2 "${nothing}" "${name} does not go with --load" --load half.save ${option})
endforeach()
foreach(option --map=town.map --zombies=5 --seed=1 --minds=mod --load=half.save --record=new --sync-test)
    string(REGEX REPLACE "=.*" "" name ${option})
    expect(2 "${nothing}" "${name} does not go with --replay" --replay run.recording ${option})
endforeach()
expect(2 "${nothing}" "--seek needs --replay" --seek 5)
expect(2 "${nothing}" "--save needs a file" --save)
expect(2 "${nothing}" "--save and --record name the same file" --save new --record ./new)
expect(2 "${nothing}" "--save and --replay name the same file" --replay run.recording --save run.recording)
expect(2 "${nothing}" "--record and --load name the same file" --load half.save --record half.save)
