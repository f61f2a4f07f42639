import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

// A loopback model that answers from a script, in Anthropic's protocol or OpenAI's, whichever it is asked in.
// A turn is an object, or a function from the request's body to one (or to a promise of one):
//   { text, thinking, calls: [{ name, input }] }   a reply; an `input` that is a string is sent as it stands
//   { ending: 'length' | 'refusal' }               how it ends
//   { inputTokens, delayMs }                       its reported size, and the wait before it
//   { cut: true } / { hang: true }                 the stream breaks off / stays open
//   { streamError: 'overloaded_error' }            an error event inside the stream
//   { status, headers, error }                     an HTTP error

export const call = (name, input = {}) => ({ name, input })

const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)]
const argumentsOf = ({ input }) => (typeof input === 'string' ? input : JSON.stringify(input))

function anthropicEvents({ text, thinking, calls = [], ending, inputTokens = 100, streamError }, model, nextId) {
  const blocks = [
    thinking && [
      { type: 'thinking', thinking: '', signature: '' },
      ...halves(thinking).map((part) => ({ type: 'thinking_delta', thinking: part })),
      { type: 'signature_delta', signature: 'signed' },
    ],
    text && [{ type: 'text', text: '' }, ...halves(text).map((part) => ({ type: 'text_delta', text: part }))],
    ...calls.map((one) => [
      { type: 'tool_use', id: nextId(), name: one.name, input: {} },
      ...halves(argumentsOf(one)).map((part) => ({ type: 'input_json_delta', partial_json: part })),
    ]),
  ].filter(Boolean)
  const usage = { input_tokens: inputTokens - 60, cache_read_input_tokens: 60, output_tokens: 1 }
  const stop_reason = { length: 'max_tokens', refusal: 'refusal' }[ending] ?? (calls.length ? 'tool_use' : 'end_turn')
  return [
    { type: 'message_start', message: { id: 'msg', type: 'message', role: 'assistant', model, content: [], usage } },
    ...(streamError ? [{ type: 'error', error: { type: streamError, message: streamError } }] : []),
    ...blocks.flatMap(([content_block, ...deltas], index) => [
      { type: 'content_block_start', index, content_block },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 20 } },
    { type: 'message_stop' },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
}

function openAiEvents({ text, thinking, calls = [], ending, inputTokens = 100, streamError }, model, nextId) {
  const deltas = [
    { role: 'assistant' },
    ...(thinking ? halves(thinking).map((part) => ({ reasoning_content: part })) : []),
    ...(text ? halves(text).map((part) => ({ content: part })) : []),
    ...(ending === 'refusal' ? [{ refusal: 'I cannot help with that.' }] : []),
    ...calls.flatMap((one, index) => [
      { tool_calls: [{ index, id: nextId(), type: 'function', function: { name: one.name, arguments: '' } }] },
      ...halves(argumentsOf(one)).map((part) => ({ tool_calls: [{ index, function: { arguments: part } }] })),
    ]),
  ]
  const finish_reason = ending === 'length' ? 'length' : calls.length ? 'tool_calls' : 'stop'
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    ...(streamError ? [{ error: { type: streamError, message: streamError } }] : []),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    { choices: [], usage: { prompt_tokens: inputTokens, completion_tokens: 20 } },
  ].map((chunk) => JSON.stringify({ id: 'chat', object: 'chat.completion.chunk', created: 0, model, ...chunk }))
  return [...chunks, '[DONE]'].map((data) => `data: ${data}\n\n`)
}

/** The tool results and user text of a request, oldest first, in either protocol. */
export const saidTo = ({ messages }) =>
  messages
    .filter(({ role }) => role === 'user' || role === 'tool')
    .flatMap(({ content }) => (Array.isArray(content) ? content.map((block) => block.text ?? block.content) : content))

/** `requests` holds each chat request's `{ url, headers, body, closed }`. Push to `script` to add turns. */
export async function startModelServer(turns = [], { models = ['scripted'] } = {}) {
  const script = [...turns]
  const requests = []
  let callCount = 0

  const server = createServer(async (request, response) => {
    const send = (status, body, headers) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
    const { pathname } = new URL(request.url, 'http://127.0.0.1')
    if (pathname.endsWith('/v1/models')) return send(200, { data: models.map((id) => ({ id })), has_more: false })
    if (!/\/v1\/(messages|chat\/completions)$/.test(pathname)) return send(404, { error: { message: 'Not found' } })

    const body = await json(request)
    requests.push({ url: request.url, headers: request.headers, body, closed: once(response, 'close') })
    const next = script.shift() ?? { status: 400, error: { message: 'The script has no more turns.' } }
    const turn = typeof next === 'function' ? await next(body) : next
    if (turn.delayMs) await sleep(turn.delayMs)
    if (turn.status)
      return send(turn.status, { type: 'error', error: turn.error ?? { message: 'Scripted' } }, turn.headers)

    const events = (pathname.endsWith('/messages') ? anthropicEvents : openAiEvents)(
      turn,
      body.model,
      () => `call_${++callCount}`,
    )
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    if (!turn.cut && !turn.hang) return response.end(events.join(''))
    response.write(events.slice(0, -3).join('') || events[0], () => turn.cut && response.destroy())
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`

  return {
    url,
    script,
    requests,
    connection: (provider = 'openai', model = models[0]) => ({ provider, model, baseUrl: url }),
    close() {
      server.closeAllConnections()
      return once(server.close(), 'close')
    },
  }
}
