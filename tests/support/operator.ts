import { OperatorApi } from '../../server/cli/operator-api.ts';

export const OPERATOR_TOKEN = 'a-long-operator-token';
export const AS_OPERATOR = { authorization: `Bearer ${OPERATOR_TOKEN}` };

export function operatorOf(server, token = OPERATOR_TOKEN) {
  return new OperatorApi(new URL(server.url), fetch, token);
}

/** Each series of `/metrics`, by its name and labels, without the project's prefix. */
export async function scrape(server) {
  const text = await (await fetch(`${server.url}/metrics`, { headers: AS_OPERATOR })).text();
  const series = text.matchAll(/^(?:lanternfall_)?([^#\s]+) (\S+)$/gm);
  return Object.fromEntries([...series].map(([, name, value]) => [name, Number(value)]));
}
