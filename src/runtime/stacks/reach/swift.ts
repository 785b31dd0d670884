import type { Language } from './language.js';

export const swift: Language = {
  stacks: ['ios'],
  files: /\.swift$/,
  // A module has to be declared in the manifest.
  loadsIn: () => [],
  config: /^(?:\.swift(?:-format|format|lint\.yml|-version)|Podfile(?:\.lock)?|.*\.xcconfig)$/,
  loadedUnnamed: /\.swift$|^(?:Sources|Tests)\//,
  variables: ['SIMULATOR', 'SDKROOT', 'XCODE_XCCONFIG_FILE'],
};
