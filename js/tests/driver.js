// Prints what the formatter makes of each of CASES, a line each. Duktape loads the formatter and the cases first.
/* global CASES, Duktape, decodeUplink, print */
CASES.forEach(function (uplink) {
  var bytes = Array.prototype.slice.call(Duktape.dec("hex", uplink.hex));
  print(JSON.stringify(decodeUplink({ bytes: bytes, fPort: uplink.fPort })));
});
