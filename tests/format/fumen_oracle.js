// Lets the npm package tetris-fumen write and read fumens, one JSON object a line.
//   node fumen_oracle.js PACKAGE_FOLDER write COUNT   random fumens, with the pages that it reads
//   node fumen_oracle.js PACKAGE_FOLDER read          the same for the fumens on stdin
const { decoder, encoder, Field } = require(require('path').resolve(process.argv[2]));

let state = 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const pick = (items) => items[below(items.length)];

const COMMENTS = ['', 'hi', '100% + "more"?', 'パフェ率 é', '🎉 a\tb', '%u3042 %41', '@*_+-./~'];
const FACINGS = { spawn: 'north', right: 'east', reverse: 'south', left: 'west' };

function randomRow() {
  const cells = pick(['_____X', '_ILOZTJSX', 'XXXXXXXXXI_']);
  return Array.from({ length: 10 }, () => pick(cells)).join('');
}

function randomPage(isPlain) {
  const page = {};
  if (!isPlain && below(2)) {
    const rows = Array.from({ length: below(12) ? below(5) : 23 }, randomRow);
    page.field = Field.create(rows.join(''), below(3) ? undefined : randomRow());
  }
  const piece = { type: pick('IJLOSTZ'), rotation: pick(Object.keys(FACINGS)), x: below(10), y: below(23) };
  if (!isPlain && below(8) && Field.create().canFill(piece)) page.operation = piece;
  page.comment = isPlain ? '' : pick(COMMENTS);
  page.flags = { lock: below(5) > 0, rise: !below(5), mirror: !below(5) };
  return page;
}

function describe(page) {
  const row = (y) => Array.from({ length: 10 }, (_, x) => page.field.at(x, y)).join('').replace(/_/g, '.');
  const rows = Array.from({ length: 23 }, (_, i) => row(22 - i));
  while (rows[0] === '..........') rows.shift();
  const { operation: piece, flags } = page;
  return {
    rows,
    garbage: row(-1),
    piece: piece ? { type: piece.type, orientation: FACINGS[piece.rotation], x: piece.x, y: piece.y } : null,
    comment: page.comment,
    lock: flags.lock,
    rise: flags.rise,
    mirror: flags.mirror,
  };
}

// The first has more unchanged pages than one digit can count.
const randomFumen = (_, index) =>
  encoder.encode(Array.from({ length: index ? 1 + below(8) : 70 }, () => randomPage(!index)));

const fumens = process.argv[3] === 'write'
  ? Array.from({ length: Number(process.argv[4]) }, randomFumen)
  : require('fs').readFileSync(0, 'utf8').split('\n').filter(Boolean);
for (const fumen of fumens) console.log(JSON.stringify({ fumen, pages: decoder.decode(fumen).map(describe) }));
