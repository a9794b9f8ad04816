/**
 * The home page's address, which may be under a sub-path. The server gives it relative to the page that was asked
 * for, so it is pinned before the router can move to another.
 */
const HOME = new URL((document.querySelector('base')!.href = document.baseURI));

/** The address of an in-app path such as `play/abc`, for a link or for the router. `''` is the home page. */
export function to(path: string): string {
  return HOME.pathname + path;
}

/** The same with its origin, for an address that leaves this browser. */
export function fullAddress(path: string): string {
  return HOME.origin + to(path);
}
