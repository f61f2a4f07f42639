import { readFileSync } from 'node:fs'

export const readRows = (path) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

export const includedIn = ({ codes }) => codes.filter(({ decision }) => decision === 'include').map(({ code }) => code)

/** What a result gets wrong of a case that lists codes to include and code prefixes to leave out. */
export const faultsAgainst = ({ include, exclude }, included) => [
  ...include.filter((code) => !included.includes(code)).map((code) => `lacks ${code}`),
  ...included.filter((code) => exclude.some((prefix) => code.startsWith(prefix))).map((code) => `has ${code}`),
]
