import t from 'tap';
import {
  adopt,
  assertPassesThenSkips,
  assertRow,
  assertSoundScripts,
  barePath,
  runPhase,
} from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { replaceBackdated, workflow } from './support.js';

const sum = (sign) => `int sum(int a, int b) { return a ${sign} b; }\n`;
const lists = (strict) => `cmake_minimum_required(VERSION 3.16)
project(calc C)
option(STRICT "" ${strict})
if(STRICT OR NOT FROM_CI)
  message(FATAL_ERROR "wrong options")
endif()
include_directories(../shared)
enable_testing()
add_subdirectory(src)
`;
const FILES = {
  ...workflow('cmake -S calc -B build -DFROM_CI=ON', 'cmake --build build', 'ctest --test-dir build'),
  'calc/CMakeLists.txt': lists('OFF'),
  'calc/src/CMakeLists.txt':
    'project(inner C)\nadd_executable(check check.c sum.c)\nadd_test(NAME sums COMMAND check)\n',
  'calc/src/sum.c': sum('+'),
  'calc/src/check.c': '#include "three.h"\nint sum(int, int);\nint main(void) { return sum(1, 2) != THREE; }\n',
  'shared/three.h': '#define THREE 3\n',
};

t.test('a CMake project', async (t) => {
  const repo = adopt(t, FILES);
  await assertSoundScripts(t, repo, 'calc');
  t.match(repo.run('calc/bin/build', [], { env: { PATH: barePath(repo) } }), {
    status: 127,
    stderr: 'cmake is not on PATH. Install CMake',
  });

  await t.test('is judged as a fresh clone would be', needs('cmake', 'cc'), async (t) => {
    assertPassesThenSkips(t, repo, 'calc');
    assertRow(t, repo, 'calc', {
      phase: 'changed',
      edits: { 'shared/three.h': '#define THREE 4\n' },
      row: 'FAIL test',
    });
    t.equal(runPhase(repo, 'ci', ['--force']).status, 0);
    replaceBackdated(repo, 'calc/src/sum.c', sum('*'));
    assertRow(t, repo, 'calc', { row: 'FAIL test' });
    repo.write({ 'calc/src/sum.c': sum('+') });
    assertRow(t, repo, 'calc', {
      edits: { 'calc/CMakeLists.txt': lists('ON') },
      row: 'FAIL build',
      says: 'wrong options',
    });
  });
});

t.test('the usual way, in a new folder and with make, gives the flags of the call that needs least', async (t) => {
  const job = (flags) => `mkdir build && cd build && CC=clang cmake ${flags} .. && make -j2 && make test`;
  const repo = adopt(t, {
    ...workflow(job('-DFROM_CI=ON -DENABLE_VALGRIND=ON'), job('-DFROM_CI=ON')),
    'CMakeLists.txt': lists('OFF'),
  });
  t.match(repo.read('bin/_root/build'), /^cmake -S \. -B \.build\/cmake '-DFROM_CI=ON'$/m);
  t.match(repo.plan, /make test +→ test step/);
});
