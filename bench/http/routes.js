// The same service as routes.eigs, on Node's http module.
const http = require('http');

const shared = new Map();

function increment(key, delta) {
  const sum = (shared.get(key) ?? 0) + delta;
  shared.set(key, sum);
  return sum;
}

const server = http.createServer((request, response) => {
  const body = String(increment('requests', request.url === '/count' ? 1 : 0));
  response.writeHead(200, {'Content-Type': 'text/plain', 'Content-Length': body.length, 'Cache-Control': 'no-cache'});
  response.end(body);
});
server.listen(0, '127.0.0.1', () => console.log(`listening on 127.0.0.1:${server.address().port}`));
