// Reads midq's summary payloads in The Things Stack or ChirpStack. Paste the whole file in as the uplink formatter.
// docs/formatter.md describes its output, and docs/format.md the bytes. It is ECMAScript 5.1.
// SPDX-License-Identifier: MIT OR Apache-2.0

/* exported decodeUplink */

// Each becomes a field, such as p95 or p99.9. It may have up to four decimals.
var PERCENTILES = [5, 50, 95, 99];

function decodeUplink(input) {
  try {
    return { data: describe(readPayload(input.bytes)) };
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

function readPayload(bytes) {
  var length = bytes.length - 2;
  if (length < 2) throw truncated();
  demand(crc(bytes, length) === 256 * bytes[length] + bytes[length + 1], "the checksum is wrong");
  var reader = new Reader(bytes, length);
  var version = reader.bits(4);
  if (version > 2) throw new Refusal("NewerVersion: format " + version + " needs a newer formatter");
  demand(version > 0, "there is no format 0");

  var summary = readHeader(reader);
  if (summary.knotCount === 1) addKnot(summary, summary.min, ZERO, summary.count);
  if (summary.knotCount > 1) (version === 1 ? readVersion1 : readVersion2)(reader, summary);
  reader.skipFilling();
  demand(reader.place === reader.end, "bytes follow the last field");
  return summary;
}

function readHeader(reader) {
  var summary = { type: TYPES[reader.bits(3)], hasTailsFocus: reader.bits(1) === 1, knots: [] };
  summary.count = reader.number(12);
  summary.refused = reader.number(0);
  summary.knotCount = reader.number(6).toNumber();
  demand(!powerOfTwo(60).isBelow(summary.count), "the count is above 2^60");
  demand(summary.knotCount <= MOST_KNOTS, "there are too many knots");
  demand((summary.knotCount === 0) === summary.count.isZero(), "the knots do not suit the count");

  var readExtreme = reader.series(12);
  function readKey() {
    var folded = readExtreme();
    demand(folded.bitLength() <= summary.type.width, "an extreme is too wide for its type");
    return summary.type.unfold(folded);
  }
  if (summary.knotCount > 0) summary.min = summary.max = readKey();
  if (summary.knotCount > 1) summary.max = readKey();
  return summary;
}

function lastKnot(summary) {
  return summary.knots[summary.knots.length - 1];
}

function isAtLastKnot(summary) {
  return summary.knots.length === summary.knotCount - 1;
}

// Every kind of payload adds its knots here, where the rules that they share are checked.
function addKnot(summary, key, below, through) {
  var before = lastKnot(summary);
  if (before) {
    demand(before.key.isBelow(key), "the keys do not ascend");
    demand(!below.isBelow(before.below) && below.isBelow(summary.count), "a count is out of order");
    demand(before.through.isBelow(summary.count), "the last knot has no values");
  } else {
    demand(below.isZero() && !through.isZero(), "the first knot is not the minimum");
  }
  if (isAtLastKnot(summary)) {
    demand(!through.isBelow(summary.count) && !summary.count.isBelow(through), "the gains do not add up to the count");
  }
  summary.knots.push({ key: key, below: below, through: through });
}

function nextKey(key, shift, step) {
  return key.shiftedDown(shift).plus(step).shiftedUp(shift);
}

function positive(gain) {
  demand(!gain.isZero(), "a gain is zero");
  return gain;
}

function readVersion2(reader, summary) {
  var kind = reader.bits(2);
  if (kind === 0) readExact(reader, summary, reader.bits(6));
  if (kind > 1) readCoarse(reader, summary, kind === 2);
  var words = kind === 1 ? readState(reader, summary) : wordsNeeded(summary);
  var unitBytes = summary.type.width === 64 ? 16 : 12;
  demand(summary.knotCount * (summary.type.width / 8 + 4 * words) <= MOST_KNOTS * unitBytes, "it is too large");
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

function readExact(reader, summary, shift) {
  demand(shift < summary.type.width, "the shift is too large");
  var readKeyStep = reader.series(4), readGain = reader.series(0);
  addKnot(summary, summary.min, ZERO, readGain());
  while (!isAtLastKnot(summary)) {
    var before = lastKnot(summary);
    var key = nextKey(before.key, shift, readKeyStep());
    addKnot(summary, key, before.through, before.through.plus(positive(readGain())));
  }
  addKnot(summary, summary.max, lastKnot(summary).through, summary.count);
}

// Returns the words in each record.
function readState(reader, summary) {
  var form = reader.bits(3), words = 1 + (form >> 1);
  demand(form % 2 === 0 || (form === 3 && summary.count.bitLength() <= 32), "there is no such form");
  reader.bits(32);
  reader.skipFilling();
  var keys = [summary.min];
  while (keys.length < summary.knotCount - 1) keys.push(reader.lowestByteFirst(summary.type.width));
  keys.push(summary.max);

  var through = ZERO;
  keys.forEach(function (key) {
    var word = reader.lowestByteFirst(32).toNumber();
    var gain = whole((word & 0x7fff) | (form === 3 ? ((word >>> 30) & 1) << 15 : 0));
    var width = whole(((word >>> 15) & 0x7fff) | (form === 3 ? (word >>> 31) << 15 : 0));
    for (var i = 1, place = form === 3 ? 16 : 15; i < words; i++, place += 16) {
      gain = gain.plus(reader.lowestByteFirst(16).shiftedUp(place));
      width = width.plus(reader.lowestByteFirst(16).shiftedUp(place));
    }
    addKnot(summary, key, through.plus(width), through.plus(gain));
    through = through.plus(gain);
  });
  return words;
}

// The stepped and counted kinds. Their units number less than 2^30, so plain numbers hold them.
function readCoarse(reader, summary, isStepped) {
  var unitBits = Math.max(0, summary.count.bitLength() - 30);
  var stepAt = isStepped ? readTaper(reader, summary.count.shiftedDown(unitBits).toNumber()) : readEvenStep(reader);
  var readSteps = isStepped ? steppedCounts(reader) : countedCounts(reader);
  var grid = 4;

  function rank(units, steps, step) {
    demand(steps.toNumber() * step < Math.pow(2, 32), "a count is too large");
    return whole(units + steps.toNumber() * step).shiftedUp(unitBits);
  }

  addKnot(summary, summary.min, ZERO, reader.number(0).shiftedUp(unitBits).atLeast(ONE));
  while (summary.knots.length < summary.knotCount) {
    var before = lastKnot(summary), isLast = isAtLastKnot(summary);
    demand(before.through.isBelow(summary.count), "the gains pass the count");
    var units = before.through.shiftedDown(unitBits).toNumber(), step = stepAt(units);
    var steps = readSteps(isLast);
    var below = rank(units, steps.width, step).atLeast(before.below).atLeast(before.through);
    below = below.atMost(summary.count.minus(ONE));
    if (isLast) {
      addKnot(summary, summary.max, below, summary.count);
    } else {
      grid = reader.length(grid);
      demand(grid < 64, "a grid is too coarse");
      var through = rank(units, steps.gain, step).atLeast(before.through);
      addKnot(summary, nextKey(before.key, grid, reader.number(1)), below, through);
    }
  }
}

function readEvenStep(reader) {
  var step = Math.pow(2, reader.bits(5));
  return function () { return step; };
}

// The step after a rank, both in units. It narrows towards either end.
function readTaper(reader, total) {
  var code = reader.bits(10), steepness = reader.bits(3), depth = reader.bits(4);
  var limit = Math.min(1 << 30, Math.floor(((32 + (code % 32)) * Math.pow(2, code >> 5)) / 64));
  return function (rank) {
    var tail = Math.min(rank, total - rank - ((total - rank) >> 2)) >> steepness;
    var allowed = limit >= total ? limit : Math.min(limit, Math.max(tail, limit >> depth));
    return Math.max(1, allowed >> 3);
  };
}

// This and the next give a function that reads a knot's gain and width, in steps.
function steppedCounts(reader) {
  var usual = { gain: whole(4), width: whole(8) };
  return function (isLast) {
    return reader.bits(1) === 1 ? usual : { gain: isLast ? ZERO : reader.number(3), width: reader.number(3) };
  };
}

function countedCounts(reader) {
  var readGain = reader.series(0), readExcess = reader.series(0);
  return function (isLast) {
    var gain = isLast ? ZERO : readGain();
    return { gain: gain, width: plusFolded(gain, readExcess()) };
  };
}

function readVersion1(reader, summary) {
  var shift = reader.bits(6), kind = reader.bits(2), count = summary.count;
  var isCoarse = kind >= 2;
  var fineness = kind === 0 ? 0 : reader.bits(10);
  var sharedWidth = kind === 2 ? reader.number(7) : ZERO;
  var readKeyStep = reader.series(4), readGain = reader.series(0), readWidth = reader.series(0);
  var capacity = summary.knotCount * (count.isBelow(whole(0x80010000)) ? 1 : 2);
  demand(shift < summary.type.width, "the shift is too large");
  demand(sharedWidth.isBelow(count), "the shared width is too large");
  demand(capacity <= MOST_KNOTS, "it is too large");

  addKnot(summary, summary.min, ZERO, readGain());
  while (summary.knots.length < summary.knotCount) {
    var before = lastKnot(summary);
    demand(before.through.isBelow(count), "the gains pass the count");
    var step = isCoarse ? version1Step(summary, fineness, before.through) : ONE;
    var below = before.through.plus(kind % 2 === 1 ? readWidth().times(step) : sharedWidth);
    if (isCoarse) below = below.atLeast(before.below).atMost(count.minus(ONE));
    if (isAtLastKnot(summary)) {
      addKnot(summary, summary.max, below, count);
    } else {
      var key = nextKey(before.key, shift, readKeyStep());
      addKnot(summary, key, below, before.through.plus(positive(readGain()).times(step)));
    }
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
