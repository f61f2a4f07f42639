/** The codes from one string up to another, and any characters that they must also have. */
interface Bounds {
  from: string
  below: string
  shape?: string
}

function boundsOf(item: string): Bounds {
  const [from = '', to = from] = item.includes('?') ? [item.slice(0, item.indexOf('?'))] : item.split('-')
  return { from, below: `${to}~`, shape: item.includes('?') ? item : undefined }
}

function hasShape(code: string, shape: string): boolean {
  for (let i = 0; i < shape.length; i++) if (shape[i] !== '?' && shape[i] !== code[i]) return false
  return code.length >= shape.length
}

function isInAny(list: Bounds[], code: string): boolean {
  for (const { from, below, shape } of list)
    if (from <= code && code < below && (!shape || hasShape(code, shape))) return true
  return false
}

/**
 * A test for the code lists of the project's own tables: prefixes and ranges, apart by spaces or semicolons, with `?` for
 * any one character and a leading `!` for an exception. Ranges here are in string order.
 */
export function codePattern(list: string): (code: string) => boolean {
  const items = list.split(/[\s;]+/).filter(Boolean)
  const listed = items.filter((item) => !item.startsWith('!')).map(boundsOf)
  const excepted = items.filter((item) => item.startsWith('!')).map((item) => boundsOf(item.slice(1)))
  return (code) => isInAny(listed, code) && !isInAny(excepted, code)
}
