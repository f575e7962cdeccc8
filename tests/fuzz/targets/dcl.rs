//! Our decoder against the `explode` crate, and our encoder against both.

#![no_main]

use strlint::mpq::dcl;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let decode = |stream: &[u8], room: usize| {
        let mut out = vec![0; room];
        dcl::decode(stream, &mut out)
            .filter(|decoded| decoded.complete)
            .map(|decoded| out[..decoded.len].to_vec())
    };
    match explode::explode(data) {
        Ok(expected) => assert_eq!(decode(data, expected.len() + 1), Some(expected)),
        Err(_) => drop(decode(data, 4096)),
    }
    let stream = dcl::encode(data);
    assert_eq!(explode::explode(&stream).unwrap(), data);
    assert_eq!(decode(&stream, data.len() + 1).unwrap(), data);
});
