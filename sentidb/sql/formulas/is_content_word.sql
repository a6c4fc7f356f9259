-- The word classes that can carry an opinion. Names and function words do not.
create or replace function sentidb.is_content_word(pos text)
returns boolean language sql immutable parallel safe
return pos in ('ADJ', 'ADV', 'NOUN', 'VERB');

comment on function sentidb.is_content_word is 'Whether a word class is adjective, adverb, common noun or verb.';
