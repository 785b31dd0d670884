import { templateSources } from '../package-files.js';

const AFTER_EDIT = 'const AFTER_EDIT = true;';

function plugin(afterEdit: boolean): string {
  const source = `${templateSources().get('agents/opencode')}`.replaceAll('\r\n', '\n');
  return afterEdit ? source.replace('const AFTER_EDIT = false;', AFTER_EDIT) : source;
}

export function isOurPlugin(text: string): boolean {
  return [true, false].map(plugin).includes(text.replaceAll('\r\n', '\n'));
}

/** The plugin's text. One that is there stays as it is, unless it is unedited and lacks the after-edit hook. */
export function withPlugin(text: string, afterEdit: boolean): string {
  return !text || (afterEdit && isOurPlugin(text) && !text.includes(AFTER_EDIT)) ? plugin(afterEdit) : text;
}
