/**
 * The home page's URL, which may be under a sub-path. The server sends `<base href>` relative to the requested page,
 * so it is made absolute here, before the router navigates to another page.
 */
const HOME = new URL((document.querySelector('base')!.href = document.baseURI));

/** The address of an in-app path such as `play/abc`, for a link or for the router. `''` is the home page. */
export function to(path: string): string {
  return HOME.pathname + path;
}

/** The absolute URL of an in-app path, for use outside this browser. */
export function fullAddress(path: string): string {
  return HOME.origin + to(path);
}
