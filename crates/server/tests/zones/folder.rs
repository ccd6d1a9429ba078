//! A log in a folder, on each platform's files.

use crate::format_1::{block_on, open};

#[test]
fn a_log_is_trimmed_and_erased_between_appends() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(folder.path());
    block_on(async {
        let mut log = store.claim(0).await.unwrap().unwrap().0;
        let mut last = log.append(vec![0]).await.unwrap();
        for byte in 1..4 {
            log.trim(last).await.unwrap();
            last = log.append(vec![byte]).await.unwrap();
            let records = store.read_log(0).await.unwrap();
            assert_eq!(records.into_iter().map(|record| record.1).collect::<Vec<_>>(), [vec![byte]]);
        }
        log.erase().await.unwrap();
        assert!(!folder.path().join("zone-0.log").exists());
    });
}
