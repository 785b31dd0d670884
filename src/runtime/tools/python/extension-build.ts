import { BUILDS, type ToolDescriptor } from '../tool.js';

/** A step installs only to have maturin or setuptools-rust build an extension again. */
export const extensionBuild: ToolDescriptor = {
  name: 'maturin',
  commands: ['uv sync', 'pip install'],
  traits: () => BUILDS,
};
