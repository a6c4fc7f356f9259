-- One row is a noun with an adjective whose sign depends on the noun, in the version in use.
create or replace view sentidb.lexicon_pairs as
select corpus, language, version, adjective, noun, polarity, sentences_positive, sentences_negative
from (
    select *, min(polarity) over of_adjective * max(polarity) over of_adjective < 0 as has_both_signs
    from sentidb.lexicon_senses
    where noun is not null
    window of_adjective as (partition by corpus, language, adjective)
) as senses
where has_both_signs;

comment on view sentidb.lexicon_pairs is 'One row per noun of an adjective whose sign depends on its noun, in the lexicon version in use.';
comment on column sentidb.lexicon_pairs.corpus is 'Name of the corpus.';
comment on column sentidb.lexicon_pairs.language is 'Language code, such as en or de.';
comment on column sentidb.lexicon_pairs.version is 'Number of the version in use.';
comment on column sentidb.lexicon_pairs.adjective is 'The adjective''s lemma.';
comment on column sentidb.lexicon_pairs.noun is 'The noun''s lemma.';
comment on column sentidb.lexicon_pairs.polarity is 'The adjective''s polarity with this noun, from -1 to 1.';
comment on column sentidb.lexicon_pairs.sentences_positive is 'Their uses without a negation in the positive reviews that the version learned from.';
comment on column sentidb.lexicon_pairs.sentences_negative is 'Those in the negative ones.';
