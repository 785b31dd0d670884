import { type Code, capturesIn, imports, type Language, type Load, relativeImports } from './language.js';

function loadsIn({ text }: Code): Load[] {
  const packages = capturesIn(text, /^import\s*(\([^)]*\)|.*)/gm).flatMap((block) => capturesIn(block, /"([^"]+)"/g));
  const embedded = capturesIn(text, /^[ \t]*\/\/go:embed (.*)/gm).flatMap((line) =>
    capturesIn(line, /"([^"]+)"|(?:all:)?(\S+)/g),
  );
  // An embedded folder counts with all that it holds, unlike an imported one.
  const forC = text.includes('#cgo') ? capturesIn(text, /(?:-[IL]|\$\{SRCDIR\}\/)(\.\.\/\S+)/g) : [];
  const folders = [...embedded.map((path) => `./${path}`), ...forC].map((text): Load => ({ kind: 'path', text }));
  return [...imports(packages), ...relativeImports(embedded), ...folders];
}

export const go: Language = {
  stacks: ['go'],
  files: /\.go$/,
  loadsIn,
  config: /^(?:go\.work(?:\.sum)?|\.golangci\.\w+|\.go-version)$/,
  loadedUnnamed: /\.(?:go|s|c|h)$|^vendor$|^go\.work$/,
  variables: ['GOFLAGS', 'GOOS', 'GOARCH', 'GOEXPERIMENT', 'GODEBUG', 'GOWORK', 'GO111MODULE', 'CGO_*'],
  userSettings: ['.config/go/env', 'Library/Application Support/go/env'],
};
