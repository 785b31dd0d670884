// A scripted model on loopback, which speaks the four APIs that the harnesses use.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

function anthropic({ say, tool, args }, id) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = say
    ? [
        { type: 'text', text: '' },
        { type: 'text_delta', text: say },
      ]
    : [
        { type: 'tool_use', id, name: tool, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(args) },
      ];
  return [
    {
      type: 'message_start',
      message: { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: say ? 'end_turn' : 'tool_use' }, usage },
    { type: 'message_stop' },
  ];
}

function responses({ say, tool, args }, id) {
  const call =
    typeof args === 'string'
      ? { type: 'custom_tool_call', input: args }
      : { type: 'function_call', arguments: JSON.stringify(args) };
  const item = say
    ? { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: say }] }
    : { ...call, call_id: id, name: tool };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
  ];
}

function chat({ say, tool, args }, id, isStream) {
  const call = { index: 0, id, type: 'function', function: { name: tool, arguments: JSON.stringify(args) } };
  const message = { role: 'assistant', ...(say ? { content: say } : { tool_calls: [call] }) };
  const choice = { index: 0, [isStream ? 'delta' : 'message']: message, finish_reason: say ? 'stop' : 'tool_calls' };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const reply = { id, created: 1, model: 'scripted', usage, choices: [choice] };
  return isStream ? [{ ...reply, object: 'chat.completion.chunk' }, '[DONE]'] : { ...reply, object: 'chat.completion' };
}

function gemini({ say, tool, args }, isStream) {
  const content = { role: 'model', parts: [say ? { text: say } : { functionCall: { name: tool, args } }] };
  const usageMetadata = { promptTokenCount: 1, totalTokenCount: 2 };
  const reply = { candidates: [{ content, finishReason: 'STOP' }], usageMetadata };
  return isStream ? [reply] : reply;
}

/** A list is sent as server-sent events. */
function replyTo(url, body, step, id) {
  if (url.includes('/messages')) return anthropic(step, id);
  if (url.includes('/responses')) return responses(step, id);
  return url.includes('/chat/completions') ? chat(step, id, body.stream) : gemini(step, url.includes('stream'));
}

function eventText(event) {
  const data = typeof event === 'string' ? event : JSON.stringify(event);
  return `${event.type ? `event: ${event.type}\n` : ''}data: ${data}\n\n`;
}

/**
 * Answers each request with the next step: `{ say }` or `{ tool, args }`. `heard` gets the text of those requests. A
 * subagent that runs beside its parent needs `subagentSteps` of its own.
 */
export async function serveModel(steps, subagentSteps) {
  const heard = [];
  let requests = 0;
  const stepFor = (raw) =>
    subagentSteps && !raw.includes('Do the task') ? subagentSteps.shift() : steps[heard.push(raw) - 1];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    if (request.method !== 'POST') return response.writeHead(404).end('{}');
    const body = JSON.parse(raw);
    const isCount = /count_?tokens/i.test(request.url);
    // A request that offers no tools is a side request, such as for a title.
    const isTurn = !isCount && body.tools?.length > 0;
    const step = isTurn ? (stepFor(raw) ?? { say: 'The script has ended.' }) : { say: '{}' };
    const reply = isCount ? { input_tokens: 1, totalTokens: 1 } : replyTo(request.url, body, step, `id_${requests++}`);
    const isStream = Array.isArray(reply);
    response.writeHead(200, { 'content-type': isStream ? 'text/event-stream' : 'application/json' });
    response.end(isStream ? reply.map(eventText).join('') : JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, heard };
}
