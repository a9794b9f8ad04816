declare module 'edmonds-blossom-fixed' {
  /** Finds a maximum-weight matching. Returns each vertex's partner, or −1 for an unmatched vertex. */
  export default function blossom(
    edges: [from: number, to: number, weight: number][],
    mostPairs: boolean,
  ): number[];
}
