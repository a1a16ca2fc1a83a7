//! A ZIP archive without compression: how a browser hands over a folder.

/// ZIP 2.0; names in UTF-8; stored; at midnight on 1 January 1980.
const FIXED_FIELDS: [u16; 5] = [20, 1 << 11, 0, 0, 0x21];

/// For a few small files, each with its path inside the archive.
pub fn archive<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let short = |value: usize| (value as u16).to_le_bytes();
    let long = |value: usize| (value as u32).to_le_bytes();
    let (mut body, mut directory, mut count) = (Vec::new(), Vec::new(), 0);
    for (name, bytes) in files {
        let fixed = FIXED_FIELDS.map(u16::to_le_bytes);
        let (checksum, size) = (crc32fast::hash(bytes).to_le_bytes(), long(bytes.len()));
        let header = [fixed.as_flattened(), &checksum, &size, &size, &short(name.len()), &short(0)].concat();
        // The zeros say that it has no comment, is on the first disk, and has no attributes.
        directory
            .extend([&b"PK\x01\x02"[..], &fixed[0], &header, &[0; 10], &long(body.len()), name.as_bytes()].concat());
        body.extend([&b"PK\x03\x04"[..], &header, name.as_bytes(), bytes].concat());
        count += 1;
    }
    let end = [&b"PK\x05\x06"[..], &[0; 4], &short(count), &short(count), &long(directory.len()), &long(body.len())];
    [&body[..], &directory, &end.concat(), &short(0)].concat()
}
