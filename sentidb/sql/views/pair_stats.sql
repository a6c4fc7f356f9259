-- One row is an adjective with a noun in a corpus.
create or replace view sentidb.pair_stats as
select
    c.name as corpus, noun.language, adjective.lemma as adjective, noun.lemma as noun,
    p.sentences_positive, p.sentences_negative,
    sentidb.cmi(
        p.sentences_positive, p.sentences_negative,
        n.sentences_positive, n.sentences_negative,
        t.sentences_positive, t.sentences_negative
    ) as cmi_positive,
    sentidb.cmi(
        p.sentences_negative, p.sentences_positive,
        n.sentences_negative, n.sentences_positive,
        t.sentences_negative, t.sentences_positive
    ) as cmi_negative,
    p.negated_positive, p.negated_negative
from sentidb_store.pair_counts as p
join sentidb_store.corpora as c using (corpus_id)
join sentidb_store.words as adjective on adjective.word_id = p.adjective_id
join sentidb_store.words as noun on noun.word_id = p.noun_id
join sentidb_store.word_counts as n on n.corpus_id = p.corpus_id and n.word_id = p.noun_id
join sentidb_store.class_counts as t on t.corpus_id = p.corpus_id and t.language = noun.language
where p.sentences_positive + p.sentences_negative > 0;

comment on view sentidb.pair_stats is 'One row per adjective and the noun that it describes, over positive and negative text.';
comment on column sentidb.pair_stats.corpus is 'Name of the corpus.';
comment on column sentidb.pair_stats.language is 'Language code, such as en or de.';
comment on column sentidb.pair_stats.adjective is 'The adjective''s lemma.';
comment on column sentidb.pair_stats.noun is 'The noun''s lemma.';
comment on column sentidb.pair_stats.sentences_positive is 'Positive sentences in which they are paired.';
comment on column sentidb.pair_stats.sentences_negative is 'Negative sentences in which they are paired.';
comment on column sentidb.pair_stats.cmi_positive is 'Bits that the adjective adds towards positive, given the noun.';
comment on column sentidb.pair_stats.cmi_negative is 'Bits that the adjective adds towards negative, given the noun.';
comment on column sentidb.pair_stats.negated_positive is 'How many of sentences_positive negate the adjective.';
comment on column sentidb.pair_stats.negated_negative is 'How many of sentences_negative negate the adjective.';
