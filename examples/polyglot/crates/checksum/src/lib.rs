pub fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum.wrapping_add(*byte))
}

#[cfg(test)]
mod tests {
    #[test]
    fn wraps_around() {
        assert_eq!(super::checksum(&[200, 100]), 44);
    }
}
