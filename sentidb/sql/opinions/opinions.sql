-- One row is an opinion in a sentence.
create or replace view sentidb.opinions as
select
    c.name as corpus, s.review_id, o.sentence_no, aspect.name as aspect,
    sentidb_store.sentence_text(
        s.review_id, r.title, r.text, o.opinion_no <= s.title_opinions,
        place.target_start, place.target_start + place.target_length
    ) as target,
    expression.name as expression, judged.polarity,
    sentidb_store.sentence_text(
        s.review_id, r.title, r.text, o.opinion_no <= s.title_opinions,
        place.clause_start, place.clause_start + place.clause_length
    ) as text,
    o.opinion_no::integer as opinion_no, s.language,
    o.opinion_no <= s.title_opinions as in_title,
    place.clause_start, place.clause_start + place.clause_length as clause_end,
    case when place.target_length > 0 then place.target_start end as target_start,
    place.target_start + place.target_length as target_end
from sentidb_store.review_opinions as s
join sentidb_store.corpora as c using (corpus_id)
-- Left, so that the planner drops the join when nobody asks for the text.
left join sentidb_store.reviews as r using (review_id)
cross join unnest(s.aspect_ids, s.wording_ids, s.noun_ids, s.sentence_nos, s.spans)
    with ordinality as o (aspect_id, wording_id, noun_id, sentence_no, span, opinion_no)
cross join lateral (
    select
        (o.span >> 38)::integer as clause_start, (o.span >> 24 & 16383)::integer as clause_length,
        ((o.span >> 38) + (o.span >> 9 & 32767) - 16384)::integer as target_start,
        nullif(o.span & 511, 0)::integer as target_length
) as place
join sentidb_store.wordings as w using (wording_id)
left join sentidb_store.taught_wordings as taught on (taught.corpus_id, taught.wording_id) = (s.corpus_id, o.wording_id)
left join sentidb_store.taught_pairs as pair
    on (pair.corpus_id, pair.wording_id, pair.noun_id) = (s.corpus_id, o.wording_id, o.noun_id)
left join sentidb_store.opinion_names as aspect on aspect.name_id = o.aspect_id
left join sentidb_store.opinion_names as expression on expression.name_id = w.expression_id
cross join lateral (
    select sentidb_store.polarity_of(w.hundredths, taught.owned, pair.with_noun, taught.learned) as polarity
) as judged
where judged.polarity <> 0 and not (s.stock_title and o.opinion_no <= s.title_opinions);

comment on view sentidb.opinions is 'One row per opinion: what a clause praises or criticises, as the corpus''s overrides and lexicon in use judge it.';
comment on column sentidb.opinions.corpus is 'Name of the corpus.';
comment on column sentidb.opinions.review_id is 'The review''s number in this database. An edited review gets a new one.';
comment on column sentidb.opinions.sentence_no is 'Place of the sentence in its review, from 1. A title comes first.';
comment on column sentidb.opinions.aspect is 'What it is about, in lower case and base form. Null where the text names nothing.';
comment on column sentidb.opinions.target is 'The words that name the aspect, as they were written.';
comment on column sentidb.opinions.expression is 'What is said, in base form, such as rude, not work or too small.';
comment on column sentidb.opinions.polarity is 'From -1 to 1, and never 0.';
comment on column sentidb.opinions.text is 'The clause, as it was written.';
comment on column sentidb.opinions.opinion_no is 'Orders a review''s opinions. There may be gaps.';
comment on column sentidb.opinions.language is 'The review''s language code.';
comment on column sentidb.opinions.in_title is 'Whether it stands in the review''s title, and not in its text.';
comment on column sentidb.opinions.clause_start is 'How many characters of the title or text come before the clause.';
comment on column sentidb.opinions.clause_end is 'How many come before its end.';
comment on column sentidb.opinions.target_start is 'How many characters of the title or text come before the target.';
comment on column sentidb.opinions.target_end is 'How many come before its end.';
