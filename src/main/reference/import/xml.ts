import { SaxesParser } from 'saxes'
import type { SourceFile } from './part.ts'

export interface XmlVisitor {
  open(name: string, attributes: Record<string, string>): void
  /** `text` is the element's own text, without its children's. */
  close(name: string, text: string, parent: string | undefined): void
}

/** Walks one of the official XML files and returns the edition that it states. */
export function walkXml(file: SourceFile, visitor: XmlVisitor): string | undefined {
  const parser = new SaxesParser<{ xmlns: false }>()
  const stack: { name: string; text: string }[] = []
  let edition: string | undefined
  parser.on('opentag', ({ name, attributes }) => {
    const parent = stack.at(-1)
    if (parent?.name === 'title') parent.text += ' '
    stack.push({ name, text: '' })
    visitor.open(name, attributes)
  })
  parser.on('text', (text) => {
    const element = stack.at(-1)
    if (element && text.trim()) element.text += text
  })
  parser.on('closetag', ({ name }) => {
    const text = stack.pop()?.text.replace(/\s+/g, ' ').trim() ?? ''
    if (name === 'version') edition = `FY${text}`
    visitor.close(name, text, stack.at(-1)?.name)
  })
  parser.write(new TextDecoder().decode(file.bytes)).close()
  return edition
}
