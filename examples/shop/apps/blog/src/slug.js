export function slug(title) {
  return title.toLowerCase().match(/\w+/g).join('-');
}
