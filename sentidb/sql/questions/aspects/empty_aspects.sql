-- One row is a frequent noun that names nothing that is reviewed ("a bit small", "a long day").
create or replace view sentidb_store.empty_aspects as
select name_id from sentidb_store.language_words join sentidb_store.opinion_names on name = word where list = 'empty_nouns';
