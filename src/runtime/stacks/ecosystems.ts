/** What the runtime knows about a toolchain that has no stack of its own. Its commands are the generator's business. */
export interface Ecosystem {
  /** Its project files. A name may be `*.ext`. */
  manifests: string;
  extensions: string;
  /** Programs whose versions count, each with the arguments that print it if those are not `--version`. */
  tools: string[];
  /** The files that its tools read in the folders above an app. */
  config?: string;
  variables?: string;
  /** Finds, in a manifest, the folders below that are built with it. An empty match stands for all. */
  modules?: RegExp;
  /** The names of the ignored folders that its tools keep for themselves. */
  products?: string;
  /** What its install reads beside the manifests, and then the folder that it fills. */
  install?: [lockfile: string, folder: string];
}

const JAVA = 'JAVA_HOME JAVA_TOOL_OPTIONS';
const C = 'CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS';

/** Lists are separated by spaces. */
export const ECOSYSTEMS = {
  maven: {
    manifests: 'pom.xml',
    extensions: 'java kt xml',
    tools: ['java -version', 'mvn -q -v'],
    config: 'pom.xml',
    variables: `${JAVA} MAVEN_OPTS MAVEN_ARGS`,
    modules: /<module>\s*([^<\s]+)/g,
  },
  gradle: {
    manifests: 'build.gradle build.gradle.kts settings.gradle settings.gradle.kts',
    extensions: 'java kt kts gradle',
    tools: ['java -version', 'gradle'],
    config: 'gradle.properties',
    variables: `${JAVA} GRADLE_OPTS ORG_GRADLE_*`,
    modules: /\binclude(?:Build\(? *["']|\b)((?<=["'])[^"'\n]+|)/g,
    products: 'build .gradle .kotlin',
  },
  dotnet: {
    manifests: '*.csproj *.fsproj *.vbproj *.sln *.slnx',
    extensions: 'cs fs vb',
    tools: ['dotnet'],
    config: 'Directory.*.props Directory.*.targets global.json [Nn]u[Gg]et.[Cc]onfig',
    variables: 'Configuration',
    modules: /"([^"\n]+)\/[^"/\n]+proj"/g,
    products: 'bin obj Debug Release',
  },
  php: {
    manifests: 'composer.json',
    extensions: 'php',
    tools: ['php', 'composer'],
    modules: /^()/g,
    install: ['composer.lock', 'vendor'],
  },
  elixir: {
    manifests: 'mix.exs',
    extensions: 'ex exs erl',
    tools: ['elixir'],
    variables: 'MIX_ENV MIX_TARGET ERL_FLAGS',
    modules: /apps_path:\s*"([^"]+)/g,
    products: '_build deps',
    install: ['mix.lock', 'deps'],
  },
  deno: {
    manifests: 'deno.json deno.jsonc',
    extensions: 'ts tsx js jsx',
    tools: ['deno'],
    config: 'deno.json deno.jsonc',
    modules: /"workspace"()/g,
  },
  cmake: {
    manifests: 'CMakeLists.txt',
    extensions: 'c cc cpp h hpp cmake txt',
    tools: ['cmake', 'cc', 'c++'],
    variables: `${C} CMAKE_*`,
    modules: /add_subdirectory\s*\(\s*"?(?:\$\{\w+DIR\}\/)?([^\s)"$]*)/gi,
  },
  terraform: {
    manifests: '*.tf',
    extensions: 'tf',
    // Asked for its version, terraform looks for an update on the network. It is known by its bytes.
    tools: ['terraform ', 'tofu'],
    modules: /\bsource\s*=\s*"(\.\/[^"]+)/g,
    install: ['.terraform.lock.hcl', '.build/terraform'],
  },
  make: { manifests: 'GNUmakefile makefile Makefile', extensions: 'c cc cpp h', tools: ['make', 'cc'], variables: C },
  just: { manifests: 'justfile Justfile .justfile', extensions: 'just', tools: ['just'] },
} satisfies Record<string, Ecosystem>;

export type EcosystemName = keyof typeof ECOSYSTEMS;

export const ROWS = Object.entries(ECOSYSTEMS) as [EcosystemName, Ecosystem][];

export function wordsIn(list = ''): string[] {
  return list.match(/\S+/g) ?? [];
}
