// The same service as handlers.eigs, on Node's http module.
const http = require('http');

let requests = 0;

const server = http.createServer((request, response) => {
  const found = /^\/todos\/([^/?]+)/.exec(request.url);
  const body = found === null
    ? String(requests)
    : JSON.stringify({id: decodeURIComponent(found[1]), title: 'buy milk', done: false, number: ++requests});
  response.writeHead(200, {
    'Content-Type': 'application/json; charset=utf-8',
    'X-Content-Type-Options': 'nosniff',
    'Content-Length': Buffer.byteLength(body),
    'Cache-Control': 'no-cache',
  });
  response.end(body);
});
server.listen(0, '127.0.0.1', () => console.log(`listening on 127.0.0.1:${server.address().port}`));
