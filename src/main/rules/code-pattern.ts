/**
 * A test for the code lists of the project's own tables: prefixes and ranges, apart by spaces or semicolons, with `?` for
 * any one character and a leading `!` for an exception. Ranges here are in string order.
 */
export function codePattern(list: string): (code: string) => boolean {
  const items = list.split(/[\s;]+/).filter(Boolean)
  const anyOf = (chosen: string[]) => {
    const ranges = chosen.filter((item) => item.includes('-')).map((item) => item.split('-') as [string, string])
    const prefixes = chosen
      .filter((item) => !item.includes('-'))
      .map((item) => item.replace('.', '\\.').replaceAll('?', '.'))
    const prefixed = new RegExp(prefixes.length ? `^(?:${prefixes.join('|')})` : '(?!)')
    return (code: string) =>
      prefixed.test(code) || ranges.some(([from, to]) => from <= code && code.slice(0, to.length) <= to)
  }
  const listed = anyOf(items.filter((item) => !item.startsWith('!')))
  const excepted = anyOf(items.filter((item) => item.startsWith('!')).map((item) => item.slice(1)))
  return (code) => listed(code) && !excepted(code)
}
