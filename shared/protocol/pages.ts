/** The path of each page. The client's router renders these paths, and the server serves the client app at them. */
export const PAGES = {
  home: '/',
  play: '/play/:link',
  watch: '/watch/:link',
  maskedRoom: '/room',
  tv: '/tv',
  overlay: '/overlay/:secret',
  broadcast: '/broadcast',
  replay: '/replay/:id?',
  campaign: '/campaign',
  bricks: '/bricks',
  guide: '/guide/:topic?',
  account: '/account',
  leaderboard: '/leaderboard/:mode?',
  profile: '/players/:id',
  newTournament: '/tournament',
  tournament: '/tournament/:id',
  tournamentOverlay: '/tournament/:id/overlay',
} as const;

export type Page = keyof typeof PAGES;
