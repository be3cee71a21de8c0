// What the rows of JSON cannot say.

$defineTag(JSON, 'JSON');
