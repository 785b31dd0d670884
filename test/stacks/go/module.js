export const goMod = (name, rest = '') => `module example.invalid/${name}\n\ngo 1.21\n${rest}`;
export const ADD = 'package sum\n\nfunc Add(a, b int) int {\n\treturn a + b\n}\n';
export const ADD_TEST =
  'package sum\n\nimport "testing"\n\nfunc TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Fatal("wrong sum")\n\t}\n}\n';
export const program = (module) =>
  `package main\n\nimport "example.invalid/${module}/sum"\n\nfunc main() {\n\tprintln(sum.Add(1, 2))\n}\n`;

/** A module in `dir` with one tested package. */
export const library = (dir, name) => ({
  [`${dir}/go.mod`]: goMod(name),
  [`${dir}/sum/sum.go`]: ADD,
  [`${dir}/sum/sum_test.go`]: ADD_TEST,
});
