// Reads midq's summary payloads in The Things Stack or ChirpStack. Paste the whole file in as the uplink formatter.
// docs/formatter.md describes its output, and docs/format.md the bytes. It is ECMAScript 5.1.
// SPDX-License-Identifier: MIT OR Apache-2.0

/* exported decodeUplink */

// Each becomes a field, such as p95 or p99.9. It may have up to four decimals.
var PERCENTILES = [5, 50, 95, 99];

// Bare payloads and frames do not say their element types, so name them here for each fPort that carries one:
//   var BARE_PORTS = { 2: "u16", 3: [{ name: "temperature", type: "i16" }, { name: "pressure", type: "f32" }] };
// Any other port carries whole payloads.
var BARE_PORTS = {};

function decodeUplink(input) {
  var layout = BARE_PORTS[input.fPort];
  try {
    if (!layout) return { data: describe(readWhole(input.bytes)) };
    if (typeof layout === "string") return { data: describe(readFrame(input.bytes, [layout])[0]) };
    var data = {};
    var types = layout.map(function (channel) { return channel.type; });
    readFrame(input.bytes, types).forEach(function (summary, i) { data[layout[i].name] = describe(summary); });
    return { data: data };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { errors: [error.message] };
  }
}

// ==== Refusals ====

function Refusal(message) {
  this.message = message;
}

function truncated() {
  return new Refusal("Truncated: the bytes end too soon");
}

function newerVersion() {
  return new Refusal("NewerVersion: the bytes need a newer formatter");
}

function demand(holds, otherwise) {
  if (!holds) throw new Refusal("Corrupt: " + otherwise);
}

// ==== Whole numbers of any size ====
// A JavaScript number is exact only to 2^53, but keys have 64 bits and counts 60. A Whole is never negative and never
// changes. Its digits are in base 2^24, lowest first, so that a product of two is still exact.

var DIGIT_BITS = 24;
var BASE = 0x1000000;

function Whole(digits) {
  while (digits[digits.length - 1] === 0) digits.pop();
  this.digits = digits;
}

function whole(number) {
  var digits = [];
  for (; number > 0; number = Math.floor(number / BASE)) digits.push(number % BASE);
  return new Whole(digits);
}

var ZERO = whole(0);
var ONE = whole(1);

// this + factor × other, which must not be negative. The factor is from -1 to BASE - 1.
Whole.prototype.plusMultiple = function (other, factor) {
  var digits = [];
  for (var i = 0, carry = 0; i < this.digits.length || i < other.digits.length || carry > 0; i++) {
    var sum = (this.digits[i] || 0) + factor * (other.digits[i] || 0) + carry;
    carry = Math.floor(sum / BASE);
    digits.push(sum - carry * BASE);
  }
  return new Whole(digits);
};

Whole.prototype.plus = function (other) {
  return this.plusMultiple(other, 1);
};

Whole.prototype.minus = function (other) {
  return this.plusMultiple(other, -1);
};

Whole.prototype.times = function (other) {
  var product = ZERO;
  for (var i = other.digits.length - 1; i >= 0; i--) {
    product = product.shiftedUp(DIGIT_BITS).plusMultiple(this, other.digits[i]);
  }
  return product;
};

// Rounded down. The divisor is a number up to BASE.
Whole.prototype.over = function (divisor) {
  var digits = this.digits.slice();
  for (var i = digits.length - 1, rest = 0; i >= 0; i--) {
    var part = rest * BASE + digits[i];
    rest = part % divisor;
    digits[i] = (part - rest) / divisor;
  }
  return new Whole(digits);
};

Whole.prototype.shiftedUp = function (bits) {
  var digits = this.digits.slice();
  for (; bits >= DIGIT_BITS; bits -= DIGIT_BITS) digits.unshift(0);
  return bits === 0 ? new Whole(digits) : ZERO.plusMultiple(new Whole(digits), 1 << bits);
};

Whole.prototype.shiftedDown = function (bits) {
  return new Whole(this.digits.slice(Math.floor(bits / DIGIT_BITS))).over(1 << (bits % DIGIT_BITS));
};

Whole.prototype.bit = function (place) {
  return ((this.digits[Math.floor(place / DIGIT_BITS)] || 0) >> (place % DIGIT_BITS)) & 1;
};

Whole.prototype.bitLength = function () {
  var top = this.digits.length - 1;
  return top < 0 ? 0 : top * DIGIT_BITS + this.digits[top].toString(2).length;
};

Whole.prototype.isZero = function () {
  return this.digits.length === 0;
};

Whole.prototype.isBelow = function (other) {
  if (this.digits.length !== other.digits.length) return this.digits.length < other.digits.length;
  var i = this.digits.length - 1;
  while (i > 0 && this.digits[i] === other.digits[i]) i--;
  return i >= 0 && this.digits[i] < other.digits[i];
};

Whole.prototype.atLeast = function (other) {
  return this.isBelow(other) ? other : this;
};

Whole.prototype.atMost = function (other) {
  return other.isBelow(this) ? other : this;
};

// Exact if the bit length is at most 53.
Whole.prototype.toNumber = function () {
  for (var i = this.digits.length - 1, number = 0; i >= 0; i--) number = number * BASE + this.digits[i];
  return number;
};

// A number if that is exact, and otherwise a string of decimal digits.
Whole.prototype.toOutput = function () {
  if (this.bitLength() <= 53) return this.toNumber();
  var tens = this.over(10);
  return String(tens.toOutput()) + this.minus(tens.times(whole(10))).toNumber();
};

function powerOfTwo(exponent) {
  return ONE.shiftedUp(exponent);
}

// ==== Element types ====
// Each has a width in bits, and turns a folded extreme into a key, and a key into the value to show.

function unsignedType(name, width) {
  return {
    name: name,
    width: width,
    unfold: function (folded) { return folded; },
    output: function (key) { return key.toOutput(); }
  };
}

function signedType(name, width) {
  var middle = powerOfTwo(width - 1);
  return {
    name: name,
    width: width,
    unfold: function (folded) { return plusFolded(middle, folded); },
    output: function (key) {
      if (!key.isBelow(middle)) return key.minus(middle).toOutput();
      var magnitude = middle.minus(key).toOutput();
      return typeof magnitude === "string" ? "-" + magnitude : -magnitude;
    }
  };
}

// Adds the integer that `folded` stands for.
function plusFolded(start, folded) {
  var magnitude = folded.plus(ONE).shiftedDown(1);
  if (folded.bit(0) === 0) return start.plus(magnitude);
  demand(!start.isBelow(magnitude), "a width is negative");
  return start.minus(magnitude);
}

function floatType(name, width, fractionBits) {
  var middle = powerOfTwo(width - 1);
  var topExponent = (1 << (width - 1 - fractionBits)) - 1;
  var infinity = whole(topExponent).shiftedUp(fractionBits);

  function magnitudeOf(key) {
    return key.isBelow(middle) ? middle.minus(key) : key.minus(middle);
  }

  function toNumber(key) {
    var magnitude = magnitudeOf(key);
    // A subnormal has the scale of exponent 1, and no leading one.
    var exponent = Math.max(1, magnitude.shiftedDown(fractionBits).toNumber());
    var significand = magnitude.minus(whole(exponent - 1).shiftedUp(fractionBits)).toNumber();
    var scale = exponent === topExponent ? Infinity : Math.pow(2, exponent - (topExponent >> 1));
    return (key.isBelow(middle) ? -1 : 1) * (significand / Math.pow(2, fractionBits)) * scale;
  }

  return {
    name: name,
    width: width,
    toNumber: toNumber,
    unfold: function (folded) {
      var digits = [0, 0, 0];
      for (var place = 0; place < width; place++) {
        digits[Math.floor(place / DIGIT_BITS)] |= folded.bit(width - 1 - place) << (place % DIGIT_BITS);
      }
      var key = new Whole(digits);
      demand(!infinity.isBelow(magnitudeOf(key)), "an extreme is NaN");
      return key;
    },
    // JSON has no infinite numbers.
    output: function (key) {
      var number = toNumber(key);
      return isFinite(number) ? number : String(number);
    }
  };
}

var TYPES = [
  signedType("i16", 16), unsignedType("u16", 16),
  signedType("i32", 32), unsignedType("u32", 32),
  signedType("i64", 64), unsignedType("u64", 64),
  floatType("f32", 32, 23), floatType("f64", 64, 52)
];

// ==== The bit stream ====

function Reader(bytes, length) {
  this.bytes = bytes;
  this.place = 0;
  this.end = 8 * length;
}

// Up to 32 bits, as a number.
Reader.prototype.bits = function (count) {
  if (this.place + count > this.end) throw truncated();
  for (var number = 0; count > 0; count--, this.place++) {
    number = 2 * number + ((this.bytes[this.place >> 3] >> (7 - (this.place & 7))) & 1);
  }
  return number;
};

Reader.prototype.length = function (context) {
  var zeros = 0;
  while (this.bits(1) === 0) demand(++zeros <= 7, "a gamma code is too long");
  var code = (1 << zeros) + this.bits(zeros);
  var length = code % 2 === 0 ? context + code / 2 : context - (code - 1) / 2;
  demand(length >= 0 && length <= 64, "a length is out of range");
  return length;
};

Reader.prototype.number = function (context) {
  var length = this.length(context);
  if (length === 0) return ZERO;
  var topBits = (length - 1) % DIGIT_BITS;
  var digits = [(1 << topBits) + this.bits(topBits)];
  while (digits.length * DIGIT_BITS < length) digits.unshift(this.bits(DIGIT_BITS));
  return new Whole(digits);
};

// A function that reads numbers of one kind, each in the length of the one before as its context.
Reader.prototype.series = function (context) {
  var reader = this;
  return function () {
    var number = reader.number(context);
    context = number.bitLength();
    return number;
  };
};

Reader.prototype.lowestByteFirst = function (width) {
  var digits = [0, 0, 0];
  for (var place = 0; place < width; place += 8) {
    digits[Math.floor(place / DIGIT_BITS)] |= this.bits(8) << (place % DIGIT_BITS);
  }
  return new Whole(digits);
};

Reader.prototype.skipFilling = function () {
  demand(this.bits(-this.place & 7) === 0, "a byte is not filled with zeros");
};

function crc(bytes, length) {
  var sum = 0xffff;
  for (var i = 0; i < length; i++) {
    sum ^= bytes[i] << 8;
    for (var bit = 0; bit < 8; bit++) sum = ((sum << 1) ^ (sum & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return sum;
}

// ==== Payloads ====
// A summary's knots ascend. At least `through` values are at or below a knot's key, and at most `below` are under it.

var MOST_KNOTS = 65536;

function readWhole(bytes) {
  var length = bytes.length - 2;
  if (length < 2) throw truncated();
  var hint = bytes[0] >> 6 === 2 ? ". If the payload is bare, name its port in BARE_PORTS" : "";
  demand(crc(bytes, length) === 256 * bytes[length] + bytes[length + 1], "the checksum is wrong" + hint);
  var reader = new Reader(bytes, length);
  var version = reader.bits(4);
  if (version > 2) throw newerVersion();
  demand(version > 0, "there is no format 0");
  var summary = readCounts(reader, TYPES[reader.bits(3)]);
  if (version === 1) readVersion1(reader, summary);
  else readVersion2(reader, summary, false);
  reader.skipFilling();
  demand(reader.place === reader.end, "bytes follow the last field");
  return summary;
}

// A bare payload is a frame of one channel.
function readFrame(bytes, typeNames) {
  var reader = new Reader(bytes, bytes.length);
  var summaries = typeNames.map(function (name) {
    var type = TYPES.filter(function (it) { return it.name === name; })[0];
    if (!type) throw new Refusal("BARE_PORTS names an unknown type: " + name);
    var version = reader.bits(2);
    if (version > 2) throw newerVersion();
    demand(version === 2, "the payload is not bare, but its port is in BARE_PORTS");
    var summary = readCounts(reader, type);
    readVersion2(reader, summary, true);
    reader.skipFilling();
    return summary;
  });
  demand(reader.place === reader.end, "bytes follow the last field");
  return summaries;
}

function readCounts(reader, type) {
  var summary = { type: type, hasTailsFocus: reader.bits(1) === 1, knots: [] };
  summary.count = reader.number(12);
  summary.refused = reader.number(0);
  demand(!powerOfTwo(60).isBelow(summary.count), "the count is above 2^60");
  return summary;
}

// Returns whether they differ. If not, the one knot is all there is.
function readExtremes(reader, summary, hasMax) {
  var readFolded = reader.series(12);
  function readKey() {
    var folded = readFolded();
    demand(folded.bitLength() <= summary.type.width, "an extreme is too wide for its type");
    return summary.type.unfold(folded);
  }
  summary.min = readKey();
  summary.max = hasMax ? readKey() : summary.min;
  demand(!summary.max.isBelow(summary.min), "the extremes are out of order");
  if (summary.min.isBelow(summary.max)) return true;
  addLastKnot(summary, ZERO);
  return false;
}

function lastKnot(summary) {
  return summary.knots[summary.knots.length - 1];
}

// Every kind of payload adds its knots here, where the rules that they share are checked.
function addKnot(summary, key, below, through) {
  var before = lastKnot(summary);
  if (before) {
    demand(before.key.isBelow(key), "the keys do not ascend");
    demand(!below.isBelow(before.below) && below.isBelow(summary.count), "a count is out of order");
  } else {
    demand(below.isZero() && !through.isZero(), "the first knot is not the minimum");
  }
  demand(summary.knots.length < MOST_KNOTS, "there are too many knots");
  summary.knots.push({ key: key, below: below, through: through });
}

function addEarlierKnot(summary, key, below, through) {
  demand(through.isBelow(summary.count), "no values are left for the maximum");
  addKnot(summary, key, below, through);
}

function addLastKnot(summary, below) {
  addKnot(summary, summary.max, below, summary.count);
}

// What a rounded bound on the values below the next knot stands for.
function withinLimits(summary, below) {
  return below.atLeast(lastKnot(summary).below).atMost(summary.count.minus(ONE));
}

function nextKey(key, shift, step) {
  return key.shiftedDown(shift).plus(step).shiftedUp(shift);
}

var EXACT = 0, STATE = 1, STEPPED = 2, COUNTED = 3;

function readVersion2(reader, summary, isBare) {
  if (summary.count.isZero() || !readExtremes(reader, summary, true)) return;
  var kind = reader.bits(2);
  demand(kind !== STATE || !isBare, "a bare payload is never a state");
  if (kind !== STATE) readKnots(reader, summary, kind);
  var words = kind === STATE ? readState(reader, summary) : wordsNeeded(summary);
  var unitBytes = summary.type.width === 64 ? 16 : 12;
  demand(summary.knots.length * (summary.type.width / 8 + 4 * words) <= MOST_KNOTS * unitBytes, "it is too large");
}

// The words in each record of a summary that would hold these knots.
function wordsNeeded(summary) {
  var through = ZERO;
  var bits = summary.knots.reduce(function (most, knot) {
    var greater = knot.through.atLeast(knot.below).minus(through);
    through = knot.through;
    return Math.max(most, greater.bitLength());
  }, 0);
  return summary.count.bitLength() <= 32 && bits > 15 ? 2 : 1 + Math.floor(bits / 16);
}

// Returns the words in each record.
function readState(reader, summary) {
  var form = reader.bits(4), words = form >> 1, knotCount = reader.bits(16) + 1;
  var isFull = form === 5 && summary.count.bitLength() <= 32;
  demand(isFull || [2, 4, 6, 8].indexOf(form) >= 0, "there is no such form");
  demand(knotCount >= 2, "a state has too few knots");
  reader.bits(32);
  reader.skipFilling();

  var records = [];
  while (records.length < knotCount) {
    var record = { gain: ZERO, width: ZERO };
    for (var i = 0; i < words; i++) {
      var mask = i === 0 && !isFull ? 0x7fff : 0xffff;
      record.gain = record.gain.shiftedUp(16).plus(whole(reader.lowestByteFirst(16).toNumber() & mask));
      record.width = record.width.shiftedUp(16).plus(whole(reader.lowestByteFirst(16).toNumber() & mask));
    }
    records.push(record);
  }

  var last = records.pop(), through = ZERO;
  records.forEach(function (record, place) {
    var key = place === 0 ? summary.min : reader.lowestByteFirst(summary.type.width);
    addEarlierKnot(summary, key, through.plus(record.width), through.plus(record.gain));
    through = through.plus(record.gain);
  });
  var total = through.plus(last.gain);
  demand(!total.isBelow(summary.count) && !summary.count.isBelow(total), "the gains do not add up to the count");
  addLastKnot(summary, through.plus(last.width));
  return words;
}

// The exact, stepped and counted kinds.
function readKnots(reader, summary, kind) {
  var allowedAt = kind === STEPPED ? readAllowance(reader, summary.count) : function () { return ZERO; };
  var stepBits = kind === COUNTED ? reader.length(0) : 0;
  demand(stepBits <= 60, "the step is too large");
  var readMultiple = reader.series(1), readGain = reader.series(2), readExcess = reader.series(2);
  var grid = summary.max.minus(summary.min).shiftedDown(5).bitLength(), keyContext = 1;

  // The next knot's gain and width. The last has no gain here.
  function readGap(through) {
    var allowed = allowedAt(through);
    if (!allowed.isBelow(summary.count.minus(through))) return { gain: ZERO, width: allowed };
    var multiple = kind === COUNTED ? ZERO : readMultiple();
    if (kind === EXACT || !multiple.isZero()) {
      return { gain: product(multiple, allowed.shiftedDown(1).atLeast(ONE)), width: allowed };
    }
    var step = kind === COUNTED ? powerOfTwo(stepBits) : allowed.shiftedDown(3).atLeast(ONE);
    var gain = readGain();
    return { gain: product(gain, step), width: product(plusFolded(gain, readExcess()), step) };
  }

  addEarlierKnot(summary, summary.min, ZERO, reader.number(0).plus(ONE));
  for (;;) {
    var before = lastKnot(summary), gap = readGap(before.through);
    var below = withinLimits(summary, before.through.plus(gap.width));
    if (gap.gain.isZero()) return addLastKnot(summary, below);
    grid = reader.length(grid);
    demand(grid < 64, "a grid is too coarse");
    var keyStep = reader.number(keyContext);
    if (kind === EXACT) keyContext = keyStep.bitLength();
    addEarlierKnot(summary, nextKey(before.key, grid, keyStep), below, before.through.plus(gap.gain));
  }
}

function product(steps, step) {
  demand(steps.bitLength() + step.bitLength() < 64, "a count is too large");
  return steps.times(step);
}

// A function that gives the width allowed after a rank. It narrows towards either end.
function readAllowance(reader, count) {
  var bits = count.bitLength();
  var code = 16 * (bits - 2) + count.shiftedUp(4).shiftedDown(bits - 1).toNumber() + 18 - reader.number(5).toNumber();
  var taper = reader.length(0);
  demand(code >= 0 && taper <= 15, "the limit or taper is out of range");
  var limit = whole(16 + (code % 16)).shiftedUp(code >> 4).shiftedDown(5), least = limit.shiftedDown(taper);
  return function (rank) {
    var above = count.minus(rank);
    var tail = rank.atMost(above.minus(above.shiftedDown(2))).shiftedDown(Math.max(0, taper - 7));
    return limit.atMost(tail.atLeast(least));
  };
}

function readVersion1(reader, summary) {
  var count = summary.count, knotCount = reader.number(6).toNumber();
  demand((knotCount === 0) === count.isZero(), "the knots do not suit the count");
  demand(knotCount * (count.isBelow(whole(0x80010000)) ? 1 : 2) <= MOST_KNOTS, "it is too large");
  if (knotCount === 0) return;
  demand(readExtremes(reader, summary, knotCount > 1) === knotCount > 1, "the extremes are equal");
  if (knotCount === 1) return;

  var shift = reader.bits(6), kind = reader.bits(2), isCoarse = kind >= 2;
  var fineness = kind === 0 ? 0 : reader.bits(10);
  var sharedWidth = kind === 2 ? reader.number(7) : ZERO;
  var readKeyStep = reader.series(4), readGain = reader.series(0), readWidth = reader.series(0);
  demand(shift < summary.type.width, "the shift is too large");
  demand(sharedWidth.isBelow(count), "the shared width is too large");

  addEarlierKnot(summary, summary.min, ZERO, readGain());
  for (;;) {
    var before = lastKnot(summary);
    var step = isCoarse ? version1Step(summary, fineness, before.through) : ONE;
    var below = before.through.plus(kind % 2 === 1 ? readWidth().times(step) : sharedWidth);
    if (isCoarse) below = withinLimits(summary, below);
    if (summary.knots.length === knotCount - 1) return addLastKnot(summary, below);
    var key = nextKey(before.key, shift, readKeyStep()), gain = readGain();
    demand(!gain.isZero(), "a gain is zero");
    addEarlierKnot(summary, key, below, before.through.plus(gain.times(step)));
  }
}

function version1Step(summary, fineness, through) {
  var unitBits = Math.max(0, summary.count.bitLength() - 32);
  var total = summary.count.shiftedDown(unitBits).toNumber(), rank = through.shiftedDown(unitBits).toNumber();
  var scale = summary.hasTailsFocus ? Math.min(rank, total - rank) + (total >>> 12) : total;
  var part = Math.floor((scale * (64 - (fineness % 32))) / 64), exponent = fineness >> 5;
  if (exponent < 3) part = Math.min(part, (1 << 29) - 1);
  var share = fineness === 0 ? total : Math.floor(part * Math.pow(2, 3 - exponent));
  return whole(share).shiftedUp(unitBits).atLeast(ONE);
}

// ==== Answers ====

function describe(summary) {
  var isEmpty = summary.count.isZero();
  var data = {
    type: summary.type.name,
    count: summary.count.toOutput(),
    refused: summary.refused.toOutput(),
    min: isEmpty ? null : summary.type.output(summary.min),
    max: isEmpty ? null : summary.type.output(summary.max)
  };
  PERCENTILES.forEach(function (percent) {
    data["p" + percent] = isEmpty ? null : percentile(summary, percent);
  });
  return data;
}

// The left quantile: the value whose rank is the count times the probability, rounded up.
function percentile(summary, percent) {
  var MILLION = 1000000, knots = summary.knots, output = summary.type.output;
  var rank = summary.count.times(whole(Math.round(percent * 10000))).plus(whole(MILLION - 1)).over(MILLION).atLeast(ONE);
  var lower = knots.length - 1, upper = 0;
  while (!knots[lower].below.isBelow(rank)) lower--;
  while (knots[upper].through.isBelow(rank)) upper++;
  var value = lower === upper ? output(knots[lower].key) : estimate(summary, lower, upper, rank.toNumber());
  return { value: value, lower: output(knots[lower].key), upper: output(knots[upper].key) };
}

// The ranks that a knot is likely to span: those that it is certain to, or else the middle of its doubt.
function likelyRanks(knot) {
  var first = knot.below.toNumber() + 1, last = knot.through.toNumber(), middle = (first + last) / 2;
  return { first: Math.min(first, middle), last: Math.max(last, middle) };
}

// The likeliest value at a rank that lies between two knots. Only this guess depends on rounded ranks.
function estimate(summary, lower, upper, rank) {
  var knots = summary.knots, type = summary.type;

  // How far the values rise, and over how many ranks, from knot i to the next.
  function gap(i) {
    var from = knots[i].key, to = knots[i + 1].key;
    return {
      rise: type.toNumber ? type.toNumber(to) - type.toNumber(from) : to.minus(from).toNumber(),
      run: Math.max(1, likelyRanks(knots[i + 1]).first - likelyRanks(knots[i]).last)
    };
  }

  var i = lower;
  while (i + 1 < upper && likelyRanks(knots[i + 1]).first <= rank) i++;
  var here = gap(i);
  var share = Math.min(1, Math.max(0, (rank - likelyRanks(knots[i]).last) / here.run));

  // A tail leaves its inner knot at the slope of the gap before, so that one outlier does not drag it away.
  var isUpperHalf = 2 * rank > summary.count.toNumber(), inner = isUpperHalf ? i - 1 : i + 1;
  if (inner >= 0 && inner + 1 < knots.length && share > 0 && share < 1) {
    var slope = Math.min(1, (gap(inner).rise / gap(inner).run / here.rise) * here.run) || 0;
    share = isUpperHalf ? bend(share, slope) : 1 - bend(1 - share, slope);
  }

  var from = knots[i].key, to = knots[i + 1].key;
  if (share === 0 || share === 1 || !isFinite(here.rise)) return type.output(share < 0.5 ? from : to);
  if (!type.toNumber) return type.output(from.plus(whole(Math.floor(share * here.rise + 0.5))).atMost(to));
  return Math.min(type.toNumber(from) + share * here.rise, type.toNumber(to));
}

// A curve from (0, 0) to (1, 1) that starts at this slope.
function bend(x, slope) {
  return (x * slope) / (x * slope + 1 - x);
}
