-- One row is a content word with a polarity or a delta tf-idf in a version: the frozen weights that features read.
create or replace view sentidb_store.lexicon_weights as
select
    version_id, word_id, coalesce(polarity, 0) as polarity, base_polarity,
    coalesce(delta_tfidf, 0) as delta_tfidf, seed
from sentidb_store.version_entries
where sentidb.is_content_word(pos) and (polarity <> 0 or base_polarity <> 0 or delta_tfidf is not null);
