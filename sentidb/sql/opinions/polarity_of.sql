-- The one place that judges an opinion. The owner decides first, then the review where it is clear, and then the
-- lexicon: what it knows of the word with this noun can overturn what the text only presumes ("the charger is small").
create or replace function sentidb_store.polarity_of(hundredths integer, owned float8, with_noun float8, learned float8)
returns float8 language sql immutable parallel safe
return coalesce(
    owned, case when abs(hundredths) <= 35 then with_noun end, nullif(hundredths, 0) / 100::float8, learned, 0
);
