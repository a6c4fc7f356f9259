-- One row is a word, with where it may stand in a phrase. A mark may stand nowhere.
create or replace view sentidb_store.phrase_words as
select
    word_id, pos in ('PUNCT', 'SYM') as is_mark, is_negator, is_negator or sentidb.is_content_word(pos) as starts,
    pos in ('ADJ', 'NOUN', 'VERB') and (w.language, lemma) not in (
        select l.language, word from sentidb_store.language_words as l where list = 'open_ended'
    ) as ends
from sentidb_store.words as w, lateral (
    select (w.language, lemma) in (
        select l.language, word from sentidb_store.language_words as l where list = 'negators'
    ) as is_negator
) as listed;
