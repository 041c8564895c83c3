// Metadata as cameras and editors write it into JPEG files.

const EXIF_TAGS = {
  ImageDescription: 0x010e, Make: 0x010f, Orientation: 0x0112, Artist: 0x013b, Copyright: 0x8298,
};
const [EXIF_POINTER, DATE_TAKEN] = [0x8769, 0x9003];
const [ASCII, SHORT, LONG] = [2, 3, 4];

const bigEndian = (value, size) => Buffer.from(value.toString(16).padStart(2 * size, '0'), 'hex');

/** The JPEG with one more segment, made of the parts. */
export function withSegment(jpeg, marker, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const head = Buffer.from([0xff, marker, ...bigEndian(body.length + 2, 2)]);
  return Buffer.concat([jpeg.subarray(0, 2), head, body, jpeg.subarray(2)]);
}

/** A TIFF directory of [tag, type, value] that will lie at `start`, and the texts after it. */
function directory(start, fields) {
  let end = start + 2 + 12 * fields.length + 4;
  const texts = [];
  const entries = fields.flatMap(([tag, type, value]) => {
    const head = [bigEndian(tag, 2), bigEndian(type, 2)];
    if (type !== ASCII) {
      return [...head, bigEndian(1, 4), bigEndian(type === SHORT ? value << 16 : value, 4)];
    }
    const text = Buffer.from(`${value}\0`);
    texts.push(text);
    return [...head, bigEndian(text.length, 4), bigEndian((end += text.length) - text.length, 4)];
  });
  return Buffer.concat([bigEndian(fields.length, 2), ...entries, Buffer.alloc(4), ...texts]);
}

/** Texts have at least four letters. */
export function withExif(jpeg, { DateTimeOriginal, ...named }) {
  const inner = directory(8, DateTimeOriginal ? [[DATE_TAKEN, ASCII, DateTimeOriginal]] : []);
  const fields = Object.entries(named).map(([name, value]) =>
    [EXIF_TAGS[name], typeof value === 'number' ? SHORT : ASCII, value]);
  const outer = directory(8 + inner.length, [...fields, [EXIF_POINTER, LONG, 8]]);
  return withSegment(jpeg, 0xe1, 'Exif\0\0MM\0*', bigEndian(8 + inner.length, 4), inner, outer);
}

/** `properties` is XML for the inside of an rdf:Description. */
export const withXmp = (jpeg, properties) => withSegment(jpeg, 0xe1,
  'http://ns.adobe.com/xap/1.0/\0',
  `<x:xmpmeta xmlns:x="adobe:ns:meta/">
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">${properties}</rdf:Description>
  </rdf:RDF></x:xmpmeta>`);

/** `datasets` are [record, number, bytes], inside Photoshop's resource for them. */
export function withIptc(jpeg, datasets) {
  const records = Buffer.concat(datasets.flatMap(([record, number, value]) =>
    [Buffer.from([0x1c, record, number]), bigEndian(value.length, 2), value]));
  return withSegment(jpeg, 0xed, 'Photoshop 3.0\x008BIM\x04\x04\0\0', bigEndian(records.length, 4),
    records);
}
